// What the world outside does to a program. Lessons script these, and the window offers the same.
#pragma once

#include <optional>
#include <string>

#include "trace/ids.h"

namespace loopscope {

struct Action {
  enum class Kind : std::uint8_t {
    signal,             // `number` is the signal
    input_line,         // `text` and a newline go to stdin
    close_input,        //
    client_connect,     // to the loopback port that the program listens on
    client_send,        // `text`
    client_stall,       // the client stops reading
    client_resume,      // the client reads again
    client_hang_up,     //
    wall_clock_step,    // by `number` microseconds
    client_end_stream,  // the client stops sending, with shutdown, and goes on reading
  };
  Kind kind = Kind::signal;
  std::int64_t number = 0;
  std::string client;  // which client, by name
  std::string text;

  [[nodiscard]] bool is_by_client() const {
    switch (kind) {
      case Kind::signal:
      case Kind::input_line:
      case Kind::close_input:
      case Kind::wall_clock_step: return false;
      case Kind::client_connect:
      case Kind::client_send:
      case Kind::client_stall:
      case Kind::client_resume:
      case Kind::client_hang_up:
      case Kind::client_end_stream: return true;
    }
    return false;
  }
  bool operator==(const Action&) const = default;
};

// What came of an action: the index of its outside_action step.
enum class Outcome : std::uint8_t {
  done,
  unrepeatable,  // done while the program was busy or blocked out of loopscope's sight
  input_is_closed,
  nobody_listens,
  not_connected,
  already_connected,
  queue_is_full,  // the listener's accept queue
  stream_is_ended,
};

// An action and its moment.
struct TimedAction {
  Action action;
  // On the program's clock. Inside a wait or a sleep, a signal interrupts it.
  Micros time{};
  // Act just before the program begins the wait that `time` would fall in, not during it.
  bool before_wait = false;
  // If set, `time` is ignored and it happens as if the user had acted while paused on this step.
  std::optional<StepIndex> after_step;

  bool operator==(const TimedAction&) const = default;
};

}  // namespace loopscope
