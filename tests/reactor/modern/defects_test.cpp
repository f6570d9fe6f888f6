// The defects of libevent 2.1.12 that docs/differences.md lists. M6 is with the threads' tests.
#include <climits>
#include <csignal>
#include <list>

#include "configured.h"

namespace loopscope::testing {

TEST_CASE("M1: a signal event that deletes itself keeps no pointer into the loop's stack") {
  Reactor reactor;
  event* ev = reactor.make("usr1", SIGUSR1, EV_SIGNAL | EV_PERSIST, [&] { event_del(ev); });
  event_active(ev, EV_SIGNAL, 3);
  CHECK(reactor.turn() == Names{"usr1"});
  CHECK(ev->ev_.ev_signal.ev_pncalls == nullptr);
}

TEST_CASE("M2: a once-event that cannot be added leaves the base unlocked") {
  evthread_use_pthreads();
  Reactor reactor;
  const Log log;
  constexpr int not_open = 900;
  CHECK(event_base_once(reactor.base, not_open, EV_READ, do_nothing, nullptr, nullptr) == -1);
  CHECK(event_base_get_num_events(reactor.base, EVENT_BASE_COUNT_ADDED) == 0);
}

TEST_CASE("M3: outside a callback no event is running") {
  Reactor reactor;
  CHECK(event_base_get_running_event(reactor.base) == nullptr);
}

TEST_CASE("M4: a million microseconds get a common list of their own, and more are carried") {
  Reactor reactor;
  const auto common = [&](timeval tv) { return event_base_init_common_timeout(reactor.base, &tv); };
  CHECK(common({1, 500'000})->tv_usec == 0x5007a120);
  CHECK(common({0, 1'500'000}) == common({1, 500'000}));
  CHECK(common(*common({1, 500'000})) == common({1, 500'000}));
  CHECK(common({0, 1'000'000}) != common({1, 0}));
}

TEST_CASE("M5: event_reinit does not count a watched signal twice") {
  const Log log;
  Reactor first;
  event* usr1 = first.add("usr1", SIGUSR1, EV_SIGNAL);
  REQUIRE(event_reinit(first.base) == 0);
  event_del(usr1);

  Reactor second;
  second.add("usr2", SIGUSR2, EV_SIGNAL);
  CHECK(Log::lines.empty());
  event_add(usr1, nullptr);
  CHECK(Log::lines.size() == 1);
}

TEST_CASE("M7: a registered signal event that is activated again and then deleted is not called") {
  Reactor reactor;
  std::function<void(event*)> detach;
  SUBCASE("by event_active") {
    detach = [](event* ev) { event_active(ev, EV_SIGNAL, 1); };
  }
  SUBCASE("with a count of zero") {
    detach = [](event* ev) { event_active(ev, EV_SIGNAL, 0); };
  }
  SUBCASE("by its signal") {
    detach = [&](event*) { event_base_active_by_signal(reactor.base, SIGUSR1); };
  }
  SUBCASE("event_remove_timer detaches the countdown too") {
    detach = [](event* ev) {
      const timeval hour{3600, 0};
      event_add(ev, &hour);
      event_remove_timer(ev);
    };
  }
  event* ev = reactor.make("usr1", SIGUSR1, EV_SIGNAL | EV_PERSIST, [&] {
    detach(ev);
    event_del(ev);
  });
  REQUIRE(event_add(ev, nullptr) == 0);
  event_active(ev, EV_SIGNAL, 3);
  CHECK(reactor.turn() == Names{"usr1"});
}

TEST_CASE("M8: a huge descriptor that is not open is refused, and nothing is allocated for it") {
  for (const auto& switches : {Names{}, Names{"EVENT_EPOLL_USE_CHANGELIST"}, Names{"EVENT_NOEPOLL"},
                               Names{"EVENT_NOEPOLL", "EVENT_NOPOLL"}}) {
    std::list<Variable> variables;
    for (const std::string& name : switches) variables.emplace_back(name.c_str());
    Reactor reactor;
    for (const int fd : {1 << 20, 100'000'000, 1'073'741'823, INT_MAX}) {
      event* ev = reactor.make("huge", fd, EV_READ);
      static int allocations;
      allocations = 0;
      const auto refuse = [](auto...) -> void* {
        ++allocations;
        return nullptr;
      };
      event_set_mem_functions(refuse, refuse, nullptr);
      const int result = event_add(ev, nullptr);
      event_set_mem_functions(nullptr, nullptr, nullptr);
      CHECK(result == -1);
      CHECK(allocations == 0);
    }
  }
}

}  // namespace loopscope::testing
