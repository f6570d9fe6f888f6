// A program as the playground's buttons describe it, and the C that it stands for.
#pragma once

#include <string>
#include <vector>

#include "trace/ids.h"

namespace loopscope {

// One thing that a callback does.
struct CallbackAction {
  enum class Kind : std::uint8_t {
    add,
    remove,
    activate,
    provoke,  // writes to a socket event's socket, or raises a signal event's signal
    break_loop,
    take_time,
  };
  Kind kind = Kind::add;
  std::size_t target = 0;  // which event, for the first four
  int milliseconds = 0;    // to take

  [[nodiscard]] bool has_target() const { return kind <= Kind::provoke; }
  bool operator==(const CallbackAction&) const = default;
};

struct PlannedEvent {
  enum class Kind : std::uint8_t { timer, socket, signal };
  Kind kind = Kind::timer;
  std::string name;                // as it was typed
  int milliseconds = 100;          // a timer's delay
  std::string signal = "SIGUSR1";  // one of Scenario::signals
  bool readable_at_start = true;   // a socket
  int priority = 1;
  bool persistent = false;
  bool added_at_start = true;
  std::vector<CallbackAction> actions;

  bool operator==(const PlannedEvent&) const = default;
};

struct Scenario {
  static constexpr int priorities = 3;
  static constexpr std::size_t most_events = 12;
  static constexpr std::size_t most_deeds = 8;  // of one callback
  static constexpr std::string_view signals[] = {"SIGUSR1", "SIGUSR2", "SIGHUP", "SIGINT"};

  Engine engine = Engine::classic;
  std::vector<PlannedEvent> events;

  // With a name that no other has.
  PlannedEvent& create(PlannedEvent::Kind kind);
  // With every action that is about it.
  void remove(std::size_t index);

  // For each event, what is left of its name as an identifier. No two clash, with each other or
  // with the C library, as NAME_ev, NAME_delay, NAME_pair or on_NAME.
  [[nodiscard]] std::vector<std::string> identifiers() const;

  bool operator==(const Scenario&) const = default;
};

std::string program_text(const Scenario& scenario);

}  // namespace loopscope
