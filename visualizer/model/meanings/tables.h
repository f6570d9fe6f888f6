// Every step has its meaning in exactly one of these groups of tables.
#pragma once

#include <vector>

#include "model/meanings/meaning.h"

namespace loopscope {

using MeaningTable = std::span<const Meaning>;

std::vector<MeaningTable> program_meanings();
std::vector<MeaningTable> shared_meanings();  // the landmarks too
std::vector<MeaningTable> classic_meanings();
std::vector<MeaningTable> modern_meanings();
std::vector<MeaningTable> buffer_meanings();

}  // namespace loopscope
