// The ways of asking the kernel which descriptors are ready.
#pragma once

#include <cstdint>

namespace loopscope {

enum class Method : std::uint8_t { none, epoll, poll, select };

}  // namespace loopscope
