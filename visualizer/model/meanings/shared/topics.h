// One table for each file of this folder.
#pragma once

#include "model/meanings/tables.h"

namespace loopscope {

MeaningTable base_meanings();
MeaningTable event_meanings();
MeaningTable queue_meanings();
MeaningTable heap_meanings();
MeaningTable loop_meanings();
MeaningTable descriptor_meanings();
MeaningTable disposition_meanings();

}  // namespace loopscope
