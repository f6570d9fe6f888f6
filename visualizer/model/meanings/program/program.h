#pragma once

#include "model/meanings/tables.h"

namespace loopscope {

MeaningTable process_meanings();
MeaningTable outside_meanings();
MeaningTable blocking_meanings();
MeaningTable io_meanings();
MeaningTable evidence_meanings();

}  // namespace loopscope
