#pragma once

#include "model/run/run_spec.h"

namespace loopscope {

// What the compiler needs to build the classic engine into a program, with this file in it.
std::vector<std::string> words_for_engine_with(const Replacement& replacement);

}  // namespace loopscope
