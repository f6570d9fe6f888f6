// Under the virtual clock, asks the kernel whether the thread whose turn it is has gone to sleep.
// probe/sleepers.h has the other half.
#pragma once

#include "probe/channel.h"
#include "trace/ids.h"

namespace loopscope {

// `silence` is how long the program has given no word. Returns whether the thread was nudged.
bool nudge_sleeper(probe::Channel& channel, Micros silence);

}  // namespace loopscope
