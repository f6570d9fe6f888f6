// A program that is running now, as the rest of the visualizer sees it.
#pragma once

#include <chrono>

#include "trace/contents.h"

namespace loopscope {

// It starts by compiling, and then pauses on its first step. Destroying it ends the program.
class LiveRun {
 public:
  enum class Status : std::uint8_t {
    compiling,
    paused,   // on the newest step, until more are allowed
    running,  // allowed to take a step, and busy or asleep
    ended,
  };

  virtual ~LiveRun() = default;

  // The same object throughout. It changes only inside `collect`.
  [[nodiscard]] virtual const Trace& trace() const = 0;
  [[nodiscard]] virtual Status status() const = 0;

  // Lets the program go on until the trace has this many steps. A smaller number than before takes
  // back what has not been used yet.
  virtual void allow(std::size_t steps) = 0;

  // Lets it go on to its first step at or after this time, until `allow` is called again. A run
  // that cannot tell that for itself takes one step.
  virtual void allow_until(Micros /*time*/) { allow(trace().records.size() + 1); }

  // Adds the steps taken since the last call, waiting up to `patience` if one is expected.
  virtual void collect(std::chrono::microseconds patience) = 0;

  // Takes effect when the program next runs: inside the wait if it is paused on `wait_begins` or
  // asleep, otherwise at once. Several actions happen one by one, in order.
  virtual void act(const Action& action) = 0;
};

}  // namespace loopscope
