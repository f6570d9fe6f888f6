#pragma once

#include <doctest/doctest.h>
#include <event.h>

#include <span>

#include "recording.h"
#include "support/min_heap.h"

namespace loopscope::testing {

// Require the state rebuilt from the trace to equal the reactor's own memory. Each engine's tests
// define these two.
void require_same(Recording& recording, const event& ev);
void require_same(Recording& recording, const event_base& base);

using Ids = std::vector<EventId>;

inline EventId id_of(Recording& recording, const event* ev) {
  return ev ? recording.builder.event_at(address_of(ev)) : EventId::none;
}

inline BaseId id_of(Recording& recording, const event_base* base) {
  return recording.builder.base_at(address_of(base));
}

void require_same_list(Recording& recording, const auto& list, const EventList& copy, Chain chain) {
  Ids ids;
  for (const event& ev : list) {
    ids.push_back(id_of(recording, &ev));
    require_same(recording, ev);
  }
  REQUIRE(recording.state().members(copy, chain) == ids);
}

inline void require_same_heap(Recording& recording, const min_heap& heap, const HeapState& copy) {
  HeapState real{.capacity = heap.a};
  for (const event* ev : std::span(heap.p, heap.n)) {
    real.slots.push_back(id_of(recording, ev));
    require_same(recording, *ev);
  }
  REQUIRE(copy == real);
}

}  // namespace loopscope::testing
