// The small types that everything in a trace is known by.
#pragma once

#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace loopscope {

// Ids count from 1 in order of first appearance. Tables keep an unused entry 0 for `none`.
enum class EventId : std::uint32_t { none };
enum class ObjectId : std::uint32_t { none };  // anything but an event or a base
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

// An event or another object, in 32 bits.
class Thing {
 public:
  constexpr Thing() = default;
  constexpr Thing(EventId event) : bits_(static_cast<std::uint32_t>(event)) {}
  constexpr Thing(ObjectId object)
      : bits_(object == ObjectId::none ? 0 : static_cast<std::uint32_t>(object) | object_bit) {}
  static constexpr Thing from_bits(std::uint32_t bits) { return static_cast<EventId>(bits); }

  // Each is `none` for a thing of the other sort.
  [[nodiscard]] constexpr EventId event() const {
    return static_cast<EventId>(bits_ < object_bit ? bits_ : 0);
  }
  [[nodiscard]] constexpr ObjectId object() const {
    return static_cast<ObjectId>(bits_ < object_bit ? 0 : bits_ - object_bit);
  }
  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  constexpr auto operator<=>(const Thing&) const = default;

 private:
  static constexpr std::uint32_t object_bit = 1U << 31;
  std::uint32_t bits_ = 0;
};

enum class Engine : std::uint8_t { classic, modern };
enum class Clock : std::uint8_t { real, virtual_time };

}  // namespace loopscope
