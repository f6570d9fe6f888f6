// The parts of libevent that loopscope does not have.
#pragma once

#include <string>

#include "runner/compile/compiler_output.h"

namespace loopscope {

// Says which of them a compiler's or the loader's complaints are about, and which files need them.
// `program` stands in where a complaint names no file. Empty if there are none.
std::string missing_parts_text(std::string_view program, const std::vector<Complaint>& complaints);

}  // namespace loopscope
