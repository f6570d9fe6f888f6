// The parts of reactor/support that the classic engine does not reach by itself.
#include <algorithm>
#include <random>
#include <span>

#include "classic/base.h"
#include "fixture.h"
#include "support/time.h"

namespace loopscope::testing {

TEST_CASE("a tail queue can be entered anywhere and walked both ways") {
  std::array<event, 4> events{};
  EventQueue queue;
  CHECK(queue.last() == nullptr);
  queue.insert_head(events[1]);
  queue.insert_after(events[1], events[3]);
  queue.insert_head(events[0]);
  queue.insert_after(events[1], events[2]);
  std::vector<long> order;
  for (const event& ev : queue) order.push_back(&ev - events.data());
  queue.remove(events[3]);
  for (event* ev = queue.last(); ev; ev = queue.previous(*ev)) order.push_back(ev - events.data());
  CHECK(order == std::vector<long>{0, 1, 2, 3, 2, 1, 0});
}

TEST_CASE("the heap stays in order as deadlines are adjusted and erased") {
  std::mt19937 dice(1);
  std::vector<event> events(40, event{.min_heap_idx = ~0U});
  min_heap heap;
  for (int round = 0; round < 2000; ++round) {
    event& ev = events[dice() % events.size()];
    if (dice() % 3 == 0) {
      min_heap_erase(heap, ev);
    } else {
      ev.ev_timeout = {static_cast<long>(dice() % 20), 0};
      min_heap_adjust(heap, ev);
    }
    const std::span slots(heap.p, heap.n);
    REQUIRE(
        std::ranges::is_heap(slots, std::greater{}, [](event* e) { return e->ev_timeout.tv_sec; }));
    REQUIRE(std::ranges::all_of(slots, [&](event* e) { return slots[e->min_heap_idx] == e; }));
  }
}

}  // namespace loopscope::testing
