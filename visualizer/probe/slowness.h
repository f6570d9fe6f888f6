// Notices a callback that takes long in a way that no other step shows: by computing, or by
// blocking out of the probe's sight. One that only had to wait for a processor does not count.
#pragma once

#include "probe/channel.h"

namespace loopscope::probe {

void begin_timing_callback();
void end_timing_callback(FrameId frame);

}  // namespace loopscope::probe
