// The small types that everything in a trace is known by.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace loopscope {

// Ids count from 1 in order of first appearance. Tables keep an unused entry 0 for `none`.
enum class EventId : std::uint32_t { none };
enum class BaseId : std::uint16_t { none };
enum class PlaceId : std::uint32_t { none };
enum class FileId : std::uint32_t { none };
// Threads count from 0, in order of creation.
enum class ThreadId : std::uint16_t { first };

using StepIndex = std::size_t;
using Micros = std::chrono::microseconds;

template <typename Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

enum class Engine : std::uint8_t { classic, modern };
enum class Clock : std::uint8_t { real, virtual_time };

}  // namespace loopscope
