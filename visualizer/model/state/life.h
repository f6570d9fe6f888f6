#pragma once

#include <cstdint>

namespace loopscope {

enum class Life : std::uint8_t { unborn, alive, freed };

}  // namespace loopscope
