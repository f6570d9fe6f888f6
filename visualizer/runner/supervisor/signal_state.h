// What a program inherits of signals. The kernel is asked directly, since the C library hides the
// two signals that it keeps for itself, and its posix_spawn leaves them ignored.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>

namespace loopscope::supervisor {

struct SignalState {
  using Set = std::uint64_t;
  static_assert(NSIG - 1 == 64, "a set has a bit for each signal");

  Set ignored = 0;
  Set blocked = 0;

  static constexpr Set bit_of(int signal) { return Set{1} << (signal - 1); }

  static SignalState current() {
    SignalState state;
    for (int signal = 1; signal < NSIG; ++signal) {
      KernelAction action;
      syscall(SYS_rt_sigaction, signal, nullptr, &action, sizeof(Set));
      if (action.handler == SIG_IGN) state.ignored |= bit_of(signal);
    }
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, nullptr, &state.blocked, sizeof(Set));
    return state;
  }

  void install() const {
    for (int signal = 1; signal < NSIG; ++signal) {
      const KernelAction action{.handler = (ignored & bit_of(signal)) != 0 ? SIG_IGN : SIG_DFL};
      syscall(SYS_rt_sigaction, signal, &action, nullptr, sizeof(Set));
    }
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &blocked, nullptr, sizeof(Set));
  }

 private:
  struct KernelAction {
    sighandler_t handler = SIG_DFL;
    std::array<std::uint64_t, 3> rest{};
  };
};

}  // namespace loopscope::supervisor
