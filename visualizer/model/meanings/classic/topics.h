// One table for each file of this folder.
#pragma once

#include "model/meanings/tables.h"

namespace loopscope {

MeaningTable classic_event_meanings();
MeaningTable classic_loop_meanings();
MeaningTable classic_descriptor_meanings();
MeaningTable classic_signal_meanings();

}  // namespace loopscope
