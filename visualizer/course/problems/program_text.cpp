#include "course/problems/program_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace loopscope {
namespace {

constexpr std::string_view time_macro = "\n#define MS(n) (&(struct timeval){0, (n) * 1000})\n";

std::string indented(const Statements& statements) {
  std::string text;
  for (const std::string& line : statements) text += line.empty() ? "\n" : "  " + line + "\n";
  return text;
}

std::string callback_text(const std::string& name, const Statements& body) {
  return function_text(name + "(int fd, short what, void *arg)", body);
}

std::string declaration_of(const std::vector<std::string>& events) {
  return events.empty() ? "" : fmt::format("\nstatic struct event {};\n", fmt::join(events, ", "));
}

}  // namespace

ProgramText::ProgramText(int event_count) {
  for (int index = 0; index < event_count; ++index) events.emplace_back(1, 'A' + index);
}

std::string ProgramText::callback_of(const std::string& event) const {
  return callbacks.contains(event) ? "on_" + event : "nothing";
}

void ProgramText::set_up_timers() {
  if (callbacks.empty() && events.size() > 3) {
    main.push_back(fmt::format("struct event *all[] = {{&{}}};", fmt::join(events, ", &")));
    main.push_back(fmt::format("for (int i = 0; i < {}; i++)", events.size()));
    main.emplace_back("  evtimer_set(all[i], nothing, NULL);");
    return;
  }
  for (const std::string& event : events) {
    main.push_back(fmt::format("evtimer_set(&{}, {}, NULL);", event, callback_of(event)));
  }
}

void ProgramText::mark(const std::string& call) {
  marked.push_back(main.size());
  main.push_back(
      number_column > 0 ? fmt::format("{:<{}}/* {} */", call, number_column, marked.size()) : call);
}

Problem ProgramText::asking(std::string question) const {
  std::string functions;
  if (callbacks.size() < events.size()) functions = callback_text("nothing", {});
  for (const auto& [event, body] : callbacks) functions += callback_text(callback_of(event), body);
  functions += helpers;
  const std::string body = indented(main);
  const auto uses = [&](std::string_view part) {
    return (functions + body).find(part) != body.npos;
  };

  const std::string head = fmt::format(
      "#include <event.h>\n{}{}{}{}{}{}{}\nint main(void) {{\n",
      uses("raise(") ? "#include <signal.h>\n" : "", uses("free(") ? "#include <stdlib.h>\n" : "",
      uses("socketpair(") ? "#include <sys/socket.h>\n" : "",
      uses("usleep(") || uses("pipe(") || uses("write(") ? "#include <unistd.h>\n" : "",
      uses("MS(") ? time_macro : "", declaration_of(events), functions);
  Problem problem{
      .program = head + body + "}\n", .question = std::move(question), .events = events};
  for (const std::size_t position : marked) {
    problem.marked_lines.push_back(static_cast<int>(std::ranges::count(head, '\n') + position) + 1);
  }
  return problem;
}

std::string function_text(std::string_view heading, const Statements& body) {
  return fmt::format("\nstatic void {} {{{}{}}}\n", heading, body.empty() ? "" : "\n",
                     indented(body));
}

std::string add_call(const std::string& event, int milliseconds) {
  return fmt::format("event_add(&{}, MS({}));", event, milliseconds);
}

std::string del_call(const std::string& event) {
  return fmt::format("event_del(&{});", event);
}

std::string sleep_call(int milliseconds) {
  return fmt::format("usleep({} * 1000);", milliseconds);
}

// C lets a static variable be declared twice.
std::string naming_header(const Problem& problem) {
  Statements calls;
  for (const std::string& event : problem.events) {
    calls.push_back(fmt::format("loopscope_name(&{0}, \"{0}\");", event));
  }
  return fmt::format(
      "#include <event.h>\n#include <loopscope.h>{}\n"
      "__attribute__((constructor)) static void name_events(void) {{\n{}}}\n",
      declaration_of(problem.events), indented(calls));
}

}  // namespace loopscope
