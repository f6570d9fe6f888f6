// A made-up program and a question about it. Only running it gives the answer.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "trace/contents.h"

namespace loopscope {

enum class ProblemKind : std::uint8_t { heap, order, wait, flags, signals, readiness, buffers };
enum class Difficulty : std::uint8_t { easy, medium, hard };

inline constexpr std::array<std::string_view, 7> problem_kind_names{
    "heap", "order", "wait", "flags", "signals", "readiness", "buffers"};
inline constexpr std::array<std::string_view, 7> problem_titles{
    "The timer heap",     "The order of callbacks", "The next wait",    "An event's flags",
    "A burst of signals", "Reading a socket",       "Bytes in a buffer"};
inline constexpr std::array<std::string_view, 3> difficulty_names{"easy", "medium", "hard"};

struct ProblemStyle {
  ProblemKind kind = ProblemKind::heap;
  Difficulty difficulty = Difficulty::medium;
  Engine engine = Engine::classic;

  bool operator==(const ProblemStyle&) const = default;
};

struct Problem {
  ProblemStyle style;
  std::string program;              // C, for either engine
  std::string question;             // Markdown
  std::vector<std::string> events;  // their variables' names
  std::vector<int> marked_lines;    // the calls in `main` after which something is read
  std::string cue;                  // of the wait that is asked about

  [[nodiscard]] std::string_view title() const { return problem_titles[index_of(style.kind)]; }
  [[nodiscard]] bool asks_for_numbers() const {
    return style.kind == ProblemKind::readiness || style.kind == ProblemKind::buffers;
  }
};

// The same for the same arguments, on any machine.
Problem make_problem(ProblemStyle style, std::uint64_t seed);

// A header to compile a problem with, so that its trace calls each event by its variable's name.
std::string naming_header(const Problem& problem);

}  // namespace loopscope
