// The parts of libevent that loopscope does not have.
#pragma once

#include <string>
#include <string_view>

namespace loopscope {

// Says which of them a compiler's or the loader's complaints are about. Empty if none.
std::string missing_parts_text(std::string_view program, std::string_view complaints);

}  // namespace loopscope
