#pragma once

#include <chrono>
#include <csignal>
#include <map>
#include <optional>

namespace loopscope {

class Session;

// While this exists, signals that would end loopscope go to the program instead, so that its own
// way of ending is recorded. A program that will not end is stopped, but never for a signal that
// loopscope was started to ignore.
class SignalRelay {
 public:
  SignalRelay();
  SignalRelay(const SignalRelay&) = delete;
  SignalRelay& operator=(const SignalRelay&) = delete;
  ~SignalRelay();

  void pass_on(Session& session);

 private:
  std::map<int, struct sigaction> former_;
  sigset_t former_mask_{};
  int interrupts_ = 0;
  std::optional<std::chrono::steady_clock::time_point> terminated_;
};

}  // namespace loopscope
