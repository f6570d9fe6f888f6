// Puts a problem's program together, with only the headers and helpers that it uses.
#pragma once

#include <map>

#include "course/problems/problem.h"

namespace loopscope {

using Statements = std::vector<std::string>;

struct ProgramText {
  explicit ProgramText(int event_count);  // named A, B, C and so on

  // The name of the event's callback: its own if it has statements, or else an empty one.
  [[nodiscard]] std::string callback_of(const std::string& event) const;
  // These append to `main`.
  void set_up_timers();
  void mark(const std::string& call);  // numbered, for the question to refer to
  void end_paragraph() { main.emplace_back(); }

  [[nodiscard]] Problem asking(std::string question) const;

  std::vector<std::string> events;
  std::map<std::string, Statements> callbacks;  // by event
  std::string helpers;                          // other functions
  Statements main{"event_init();"};
  std::vector<std::size_t> marked;  // positions in `main`
  std::size_t number_column = 0;    // of a marked call's number; 0: it has none
};

std::string function_text(std::string_view heading, const Statements& body);  // static void
std::string add_call(const std::string& event, int milliseconds);
std::string del_call(const std::string& event);
std::string sleep_call(int milliseconds);

}  // namespace loopscope
