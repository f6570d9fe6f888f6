// Debug mode, lock debugging and the thread callbacks.
#include "child.h"
#include "configured.h"
#include "modern/internal/events.h"

namespace loopscope::testing {
namespace {

// How a program ends that does this in debug mode, given a base and a timer.
int status_in_debug_mode(const std::function<void(event_base*, event&)>& action) {
  return status_of([&] {
    event_enable_debug_mode();
    event_base* base = event_base_new();
    event timer{};
    evtimer_assign(&timer, base, do_nothing, nullptr);
    action(base, timer);
  });
}

void exit_unless(bool holds) {
  if (!holds) _exit(2);
}

}  // namespace

TEST_CASE("debug mode lets a correct program be") {
  CHECK(status_in_debug_mode([](event_base* base, event& timer) {
          event_add(&timer, event_base_init_common_timeout(base, &at_once));
          event_add(evsignal_new(base, SIGUSR1, do_nothing, nullptr), nullptr);
          exit_unless(event_reinit(base) == 0);
          event_base_loopexit(base, nullptr);
          event_base_dispatch(base);
          event_del(&timer);
          event_debug_unassign(&timer);
          exit_unless(!event_initialized(&timer));
          event_base_free(base);
          libevent_global_shutdown();
        }) == 0);
}

TEST_CASE("debug mode lets a finalized event be deleted and freed, in its finalizer or later") {
  const auto status = [](event_finalize_callback_fn finalizer, void (*afterwards)(event*)) {
    return status_in_debug_mode([=](event_base* base, event&) {
      event* ev = evtimer_new(base, do_nothing, nullptr);
      event_finalize(0, ev, finalizer);
      exit_unless(event_base_dispatch(base) == 1);
      afterwards(ev);
    });
  };
  CHECK(status([](event* ev, void*) { event_free(ev); }, [](event*) {}) == 0);
  CHECK(status([](event* ev, void*) { exit_unless(event_del(ev) == 0); }, event_free) == 0);
  CHECK(status([](event*, void*) {}, [](event* ev) { exit_unless(event_del_block(ev) == 0); }) ==
        0);
}

TEST_CASE("debug mode must be turned on once, first, and threads before any base") {
  CHECK(status_in_debug_mode([](auto&&...) { event_enable_debug_mode(); }) == 1);
  CHECK(status_in_debug_mode([](auto&&...) { evthread_use_pthreads(); }) == 1);
  CHECK(status_of([] {
          event_base_new();
          event_enable_debug_mode();
        }) == 1);
}

TEST_CASE("debug mode aborts on a copy of an event, which was never set up") {
  const auto uses = std::to_array<void (*)(event*)>({
      [](event* ev) { event_add(ev, nullptr); },
      [](event* ev) { event_del(ev); },
      [](event* ev) { event_active(ev, EV_READ, 1); },
      [](event* ev) { event_pending(ev, EV_READ, nullptr); },
      [](event* ev) { event_priority_set(ev, 0); },
      [](event* ev) { event_base_set(ev->ev_base, ev); },
      [](event* ev) { event_get_fd(ev); },
  });
  for (const auto use : uses) {
    CHECK(status_in_debug_mode([&](event_base*, event& timer) { use(&timer); }) == 0);
    CHECK(status_in_debug_mode([&](event_base*, event copy) { use(&copy); }) == aborted);
  }
}

TEST_CASE("debug mode aborts on assigning or unassigning an event that is added") {
  CHECK(status_in_debug_mode([](event_base* base, event& timer) {
          event_add(&timer, &an_hour);
          evtimer_assign(&timer, base, do_nothing, nullptr);
        }) == aborted);
  CHECK(status_in_debug_mode([](event_base*, event& timer) {
          event_add(&timer, &an_hour);
          event_debug_unassign(&timer);
        }) == aborted);
}

TEST_CASE("debug mode rejects a blocking descriptor, and mixed triggering on one descriptor") {
  const Sockets sockets;
  CHECK(status_in_debug_mode([&](event_base* base, event&) {
          event_new(base, sockets.far.get(), EV_READ, do_nothing, nullptr);
        }) == aborted);
  CHECK(status_in_debug_mode([&](event_base* base, event&) {
          const auto add = [&](short events) {
            return event_add(event_new(base, sockets.near.get(), events, do_nothing, nullptr),
                             nullptr);
          };
          exit_unless(add(EV_READ) == 0 && add(EV_WRITE | EV_ET) == -1);
        }) == 0);
}

TEST_CASE("the fatal callback hears of a failed assertion instead of an abort") {
  CHECK(status_in_debug_mode([](event_base*, event copy) {
          event_set_fatal_callback(
              [](int code) { _exit(code == static_cast<int>(0xdeaddead) ? 7 : 8); });
          event_del(&copy);
        }) == 7);
}

TEST_CASE("lock debugging aborts on a _nolock_ call without the lock, and on locking twice") {
  const auto status_with = [](void (*action)(event*)) {
    return status_of([&] {
      evthread_use_pthreads();
      evthread_enable_lock_debugging();
      event* timer = evtimer_new(event_base_new(), do_nothing, nullptr);
      event_add(timer, &an_hour);
      action(timer);
    });
  };
  CHECK(status_with([](event* ev) { event_base_free(ev->ev_base); }) == 0);
  CHECK(status_with([](event* ev) { event_add_nolock_(*ev, nullptr, false); }) == aborted);
  CHECK(status_with([](event* ev) {
          event_base_foreach_event(
              ev->ev_base,
              [](const event_base*, const event* found, void*) {
                return event_pending(found, EV_READ, nullptr);
              },
              nullptr);
        }) == aborted);
}

TEST_CASE("lock callbacks must be complete, and cannot be exchanged for others") {
  CHECK(status_of([] {
          evthread_lock_callbacks locks{.alloc = [](unsigned) -> void* { return nullptr; }};
          exit_unless(evthread_set_lock_callbacks(&locks) == -1);
          locks.free = [](void*, unsigned) {};
          locks.lock = locks.unlock = [](unsigned, void*) { return 0; };
          exit_unless(evthread_set_lock_callbacks(&locks) == 0);
          exit_unless(evthread_set_lock_callbacks(&locks) == 0);
          locks.lock = [](unsigned, void*) { return 1; };
          exit_unless(evthread_set_lock_callbacks(&locks) == -1);
          exit_unless(evthread_set_lock_callbacks(nullptr) == 0);
          exit_unless(evthread_set_lock_callbacks(&locks) == 0);
        }) == 0);
}

}  // namespace loopscope::testing
