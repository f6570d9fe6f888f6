// The vocabulary of a trace. A step is one change or one decision.
// Saved traces refer to steps by name, so the order is free, but a
// name and the meaning of its numbers are for ever.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace loopscope {

enum class Step : std::uint16_t {
#define STEP(name) name,
#include "steps/all.def"
#undef STEP
};

inline constexpr auto step_names = std::to_array<const char*>({
#define STEP(name) #name,
#include "steps/all.def"
#undef STEP
});

constexpr std::string_view name_of(Step step) {
  return step_names[static_cast<std::size_t>(step)];
}

// The ways of asking the kernel which descriptors are ready.
enum class Method : std::uint8_t { none, epoll, poll, select };

// What became of an event's memory.
enum class Loss : std::uint8_t { function_returned, overwritten };

// What a slow callback did with its time.
enum class Slowness : std::uint8_t { computing, blocked };

}  // namespace loopscope
