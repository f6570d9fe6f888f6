// The later queue, deferred callbacks and finalizers.
#include "configured.h"
#include "modern/internal/events.h"

namespace loopscope::testing {

TEST_CASE("an event activated for later runs after the next poll") {
  const Sockets sockets;
  Reactor reactor;
  reactor.add("reader", sockets.near.get(), EV_READ);
  event* later = reactor.make("later", -1, 0);
  event* now = reactor.make("now", -1, 0);
  event_active(reactor.make("first", -1, 0,
                            [&] {
                              event_active_later_(*later, EV_READ);
                              event_active(now, EV_READ, 1);
                              sockets.feed();
                            }),
               EV_READ, 1);
  CHECK(reactor.turn() == Names{"first", "now", "later", "reader"});
}

TEST_CASE("past 33 in an iteration, deferred callbacks wait in the later queue") {
  Reactor reactor;
  int calls = 0;
  std::array<event_callback, 40> callbacks{};
  for (event_callback& evcb : callbacks) {
    event_deferred_cb_init_(
        evcb, 0, [](event_callback*, void* n) { ++*static_cast<int*>(n); }, &calls);
    CHECK(event_deferred_cb_schedule_(reactor.base, evcb) == 1);
  }
  CHECK(callbacks[32].evcb_flags == EVLIST_ACTIVE);
  CHECK(callbacks[33].evcb_flags == EVLIST_ACTIVE_LATER);
  CHECK(event_deferred_cb_schedule_(reactor.base, callbacks[0]) == 0);

  event_deferred_cb_cancel_(reactor.base, callbacks[0]);
  event_deferred_cb_cancel_(reactor.base, callbacks[39]);
  reactor.turn();
  CHECK(calls == 38);
}

TEST_CASE("freeing a base runs the finalizers that are queued, unless it is told not to") {
  for (const auto free_base : {event_base_free, event_base_free_nofinalize}) {
    event_base* base = event_base_new();
    int finalized = 0;
    event ev{};
    event_assign(&ev, base, -1, 0, do_nothing, &finalized);
    event_finalize(0, &ev, [](event*, void* n) { ++*static_cast<int*>(n); });
    event_callback bare{};
    event_deferred_cb_init_(bare, 0, nullptr, &finalized);
    event_callback_finalize_(*base, 0, bare,
                             [](event_callback*, void* n) { ++*static_cast<int*>(n); });
    free_base(base);
    CHECK(finalized == (free_base == event_base_free ? 2 : 0));
  }
}

TEST_CASE("a virtual event keeps an empty loop from running out of events") {
  Reactor reactor;
  event_base_add_virtual_(*reactor.base);
  CHECK(event_base_loop(reactor.base, EVLOOP_NONBLOCK) == 0);
  event_base_del_virtual_(*reactor.base);
  CHECK(event_base_loop(reactor.base, EVLOOP_NONBLOCK) == 1);
  CHECK(event_base_get_max_events(reactor.base, EVENT_BASE_COUNT_VIRTUAL, 1) == 1);
  CHECK(event_base_get_max_events(reactor.base, EVENT_BASE_COUNT_VIRTUAL, 0) == 0);
}

}  // namespace loopscope::testing
