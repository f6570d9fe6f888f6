// Writes a scenario as the C that a person would write, in its engine's own API.
#include <fmt/format.h>

#include <algorithm>

#include "model/playground/scenario.h"

namespace loopscope {
namespace {

using Kind = PlannedEvent::Kind;

class ProgramWriter {
 public:
  explicit ProgramWriter(const Scenario& scenario)
      : events_(scenario.events),
        names_(scenario.identifiers()),
        modern_(scenario.engine == Engine::modern) {}

  std::string text() && {
    write_includes();
    line("static struct event_base *base;");
    for (std::size_t index = 0; index < events_.size(); ++index) write_variables(index);
    for (std::size_t index = 0; index < events_.size(); ++index) write_callback(index);
    write_main();
    return std::move(text_);
  }

 private:
  template <typename... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    text_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  [[nodiscard]] bool has(Kind kind) const {
    return std::ranges::count(events_, kind, &PlannedEvent::kind) > 0;
  }
  [[nodiscard]] bool some_deed(const auto& test) const {
    return std::ranges::any_of(events_, [&](const PlannedEvent& event) {
      return std::ranges::any_of(event.actions, test);
    });
  }
  [[nodiscard]] bool has_priorities() const {
    return std::ranges::any_of(events_, [](const PlannedEvent& event) {
      return event.priority != PlannedEvent{}.priority;
    });
  }
  [[nodiscard]] std::string pointer(std::size_t index) const {
    return (modern_ ? "" : "&") + names_[index] + "_ev";
  }

  void write_includes() {
    line("/* Made in loopscope's playground, for libevent {}. */", modern_ ? "2.1" : "1.4");
    line("#include <{}>", modern_ ? "event2/event.h" : "event.h");
    if (has(Kind::signal)) line("#include <signal.h>");
    line("#include <stdio.h>");
    if (has(Kind::socket)) line("#include <sys/socket.h>");
    if (some_deed([](const CallbackAction& action) {
          return action.kind == CallbackAction::Kind::take_time;
        }))
      line("#include <unistd.h>");
    line("");
  }

  void write_variables(std::size_t index) {
    const PlannedEvent& event = events_[index];
    line("static struct event {}{}_ev;", modern_ ? "*" : "", names_[index]);
    if (event.kind == Kind::socket) line("static int {}_pair[2];", names_[index]);
    const bool added = event.added_at_start || some_deed([&](const CallbackAction& action) {
                         return action.kind == CallbackAction::Kind::add && action.target == index;
                       });
    if (event.kind == Kind::timer && added) {
      line("static struct timeval {}_delay = {{{}, {}}};", names_[index], event.milliseconds / 1000,
           event.milliseconds % 1000 * 1000);
    }
  }

  void write_deed(const CallbackAction& action) {
    if (action.kind == CallbackAction::Kind::break_loop)
      return line("  event_base_loopbreak(base);");
    if (action.kind == CallbackAction::Kind::take_time)
      return line("  usleep({} * 1000); /* slow work */", action.milliseconds);

    const PlannedEvent& target = events_[action.target];
    const std::string& name = names_[action.target];
    if (action.kind == CallbackAction::Kind::add) {
      line("  event_add({}, {});", pointer(action.target),
           target.kind == Kind::timer ? "&" + name + "_delay" : "NULL");
    } else if (action.kind == CallbackAction::Kind::remove) {
      line("  event_del({});", pointer(action.target));
    } else if (action.kind == CallbackAction::Kind::activate) {
      line("  event_active({}, {}, 1);", pointer(action.target), condition_of(target.kind));
    } else if (target.kind == Kind::socket) {
      line("  send({}_pair[1], \"x\", 1, MSG_DONTWAIT);", name);
    } else if (target.kind == Kind::signal) {
      line("  raise({});", target.signal);
    }
  }

  static std::string_view condition_of(Kind kind) {
    return kind == Kind::timer ? "EV_TIMEOUT" : kind == Kind::socket ? "EV_READ" : "EV_SIGNAL";
  }

  void write_callback(std::size_t index) {
    const std::string& name = names_[index];
    line("\nstatic void on_{}(int fd, short what, void *arg) {{", name);
    if (events_[index].kind == Kind::socket) {
      line("  (void)what, (void)arg;\n  char byte;\n  recv(fd, &byte, 1, MSG_DONTWAIT);");
    } else {
      line("  (void)fd, (void)what, (void)arg;");
    }
    line("  puts(\"{}\");", name);
    for (const CallbackAction& action : events_[index].actions) write_deed(action);
    line("}}");
  }

  void write_set_up(std::size_t index) {
    const PlannedEvent& event = events_[index];
    const std::string& name = names_[index];
    std::string source = "-1";
    std::string conditions = event.persistent ? "EV_PERSIST" : "0";
    if (event.kind != Kind::timer) {
      source = event.kind == Kind::socket ? name + "_pair[0]" : std::string(event.signal);
      conditions =
          fmt::format("{}{}", condition_of(event.kind), event.persistent ? " | EV_PERSIST" : "");
    }

    line("");
    if (event.kind == Kind::socket) line("  socketpair(AF_UNIX, SOCK_STREAM, 0, {}_pair);", name);
    const std::string call = modern_ ? fmt::format("  {}_ev = event_new(base, {},", name, source)
                                     : fmt::format("  event_set(&{}_ev, {},", name, source);
    const std::string rest = fmt::format("{}, on_{}, NULL);", conditions, name);
    constexpr std::size_t widest_line = 62;
    line("{}{}{}", call, call.size() + rest.size() < widest_line ? " " : "\n      ", rest);
    if (has_priorities()) line("  event_priority_set({}, {});", pointer(index), event.priority);
    if (event.added_at_start) write_deed({CallbackAction::Kind::add, index});
    if (event.kind == Kind::socket && event.readable_at_start)
      write_deed({CallbackAction::Kind::provoke, index});
  }

  void write_main() {
    line("\nint main(void) {{\n  base = {}();", modern_ ? "event_base_new" : "event_init");
    if (has_priorities()) line("  event_base_priority_init(base, {});", Scenario::priorities);
    for (std::size_t index = 0; index < events_.size(); ++index) write_set_up(index);
    line("\n  event_base_dispatch(base);\n  return 0;\n}}");
  }

  const std::vector<PlannedEvent>& events_;
  const std::vector<std::string> names_;
  const bool modern_;
  std::string text_;
};

}  // namespace

std::string program_text(const Scenario& scenario) {
  return ProgramWriter(scenario).text();
}

}  // namespace loopscope
