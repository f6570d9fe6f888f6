// What the signal that ended a run says about it.
#pragma once

#include "trace/ending.h"

namespace loopscope {

// Linux's numbers, whatever system a trace is opened on.
namespace linux_signal {
inline constexpr int hang_up = 1;
inline constexpr int interrupt = 2;
inline constexpr int quit = 3;
inline constexpr int illegal = 4;
inline constexpr int arithmetic = 8;
inline constexpr int kill = 9;
inline constexpr int segment = 11;
inline constexpr int pipe = 13;
inline constexpr int alarm = 14;
inline constexpr int terminate = 15;
inline constexpr int bad_call = 31;
}  // namespace linux_signal

constexpr bool is_signal(const Ending& ending, int signal) {
  return ending.kind == Ending::Kind::signalled && ending.code == signal;
}

// SIGTRAP, SIGABRT and SIGBUS lie between the first two.
constexpr bool is_crash(const Ending& ending) {
  using namespace linux_signal;
  return ending.kind == Ending::Kind::signalled &&
         ((ending.code >= illegal && ending.code <= arithmetic) || ending.code == segment ||
          ending.code == bad_call);
}

// The signals with which people stop a healthy program.
constexpr bool is_request_to_stop(const Ending& ending) {
  using namespace linux_signal;
  return is_signal(ending, hang_up) || is_signal(ending, interrupt) || is_signal(ending, quit) ||
         is_signal(ending, linux_signal::kill) || is_signal(ending, terminate);
}

// Whether something had to end the program, because it did not end by itself.
inline bool was_cut_off(const Ending& ending) {
  return ending.is_death() && (ending.kind == Ending::Kind::stopped || is_request_to_stop(ending) ||
                               is_signal(ending, linux_signal::alarm));
}

}  // namespace loopscope
