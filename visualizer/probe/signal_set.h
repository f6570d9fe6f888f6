// Sets of signals as the kernel holds them. libc's own functions hide two of the signals.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstring>

namespace loopscope::probe {

using SignalSet = std::uint64_t;

constexpr SignalSet with_signal(SignalSet set, int signal) {
  return set | SignalSet{1} << (signal - 1);
}

constexpr SignalSet without_signal(SignalSet set, int signal) {
  return set & ~with_signal(0, signal);
}

constexpr bool has_signal(SignalSet set, int signal) {
  return with_signal(set, signal) == set;
}

// But for the one by which libc has every thread change its user, and which it waits for.
constexpr SignalSet all_signals() {
  return without_signal(~SignalSet{0}, 33);
}

inline SignalSet set_of(const sigset_t& signals) {
  SignalSet set = 0;
  std::memcpy(&set, &signals, sizeof set);
  return set;
}

inline sigset_t to_sigset(SignalSet set) {
  sigset_t signals{};
  std::memcpy(&signals, &set, sizeof set);
  return signals;
}

// Returns the former mask.
inline SignalSet set_signal_mask(SignalSet mask) {
  SignalSet former = 0;
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, &former, sizeof mask);
  return former;
}

inline SignalSet pending_signals() {
  SignalSet pending = 0;
  syscall(SYS_rt_sigpending, &pending, sizeof pending);
  return pending;
}

class SignalsBlocked {
 public:
  SignalsBlocked() = default;
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked() { set_signal_mask(former_); }

  [[nodiscard]] SignalSet former() const { return former_; }

 private:
  SignalSet former_ = set_signal_mask(all_signals());
};

}  // namespace loopscope::probe
