// How the runner tells the thread whose turn it is that the kernel has put it to sleep, in a call
// that the probe does not stand in for. It is part of the channel.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace loopscope::probe {

// The signal by which libc cancels a thread. No program can block it, catch it or wait for it.
inline constexpr int nudge_signal = 32;

// As /proc/TID/syscall gives it.
struct SystemCall {
  static constexpr long none = -1;

  long number = none;
  std::array<std::uint64_t, 6> arguments{};
  std::uint64_t stack = 0;
  std::uint64_t next_instruction = 0;
};

struct Lookout {
  // Written by the program.
  std::atomic<int> thread{0};  // the kernel's id of the one whose turn it is, or 0
  std::atomic<bool> awaits_alarm{false};

  // Set by the runner as it sends the signal, and cleared by the handler.
  std::atomic<bool> nudged{false};
  SystemCall call;  // `none` if the thread has long been running without a word
};

}  // namespace loopscope::probe
