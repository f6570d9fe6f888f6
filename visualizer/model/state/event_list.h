// The model's copy of an intrusive list. As in the reactor, the links live in the events.
#pragma once

#include <cstdint>

#include "trace/ids.h"

namespace loopscope {

// Which of an event's link fields a list runs through.
enum class Chain : std::uint8_t {
  inserted,  // ev_next
  active,    // ev_active_next
  watchers,  // ev_signal_next, or 2.1's ev_io_next
  common,    // 2.1's ev_next_with_common_timeout
};
inline constexpr std::size_t chain_count = 4;

struct Link {
  EventId previous = EventId::none;
  EventId next = EventId::none;

  bool operator==(const Link&) const = default;
};

struct EventList {
  EventId first = EventId::none;
  EventId last = EventId::none;
  std::uint32_t size = 0;

  bool operator==(const EventList&) const = default;
};

}  // namespace loopscope
