// Timers that the kernel would run on its own clock: the alarm, and timer descriptors.
#pragma once

#include "probe/channel.h"

namespace loopscope::probe {

Time next_timer();

// Makes the timer descriptors that are due readable. Returns whether the alarm is due.
bool fire_timers();

// Whether the kernel holds an alarm, as it does under the real clock.
bool kernel_alarm_is_set();

void forget_timer(int descriptor);
void forget_timers();

}  // namespace loopscope::probe
