// Timers that the kernel would run on its own clock: the alarm, timer descriptors, and those of
// timer_create.
#pragma once

#include "probe/channel.h"

namespace loopscope::probe {

// Whether sleeps and timers on this clock follow the program's.
constexpr bool has_timers(clockid_t clock) {
  return clock == CLOCK_MONOTONIC || clock == CLOCK_REALTIME || clock == CLOCK_BOOTTIME;
}

Time next_timer();

// Has the kernel's timers expire for those that are due. Returns whether the alarm is due.
bool fire_timers();

bool is_timer(int descriptor);
void fire_if_timer(int descriptor);

// For a clock that has begun to flow.
void give_timers_to_kernel();

// Whether the kernel holds an alarm, as it does under the real clock.
bool kernel_alarm_is_set();

void forget_timer(int descriptor);
void forget_timers();

}  // namespace loopscope::probe
