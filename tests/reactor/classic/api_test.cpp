#include <csignal>
#include <cstddef>

#include "fixture.h"
#include "listening.h"

extern "C" int timer_calls_from_c();

namespace loopscope::testing {

TEST_CASE("a C89 program can run a timer") {
  CHECK(timer_calls_from_c() == 1);
}

TEST_CASE("struct event has libevent 1.4's layout") {
  CHECK(sizeof(event) == 128);
  CHECK(std::vector{offsetof(event, ev_next), offsetof(event, ev_active_next),
                    offsetof(event, ev_signal_next), offsetof(event, min_heap_idx),
                    offsetof(event, ev_base), offsetof(event, ev_fd), offsetof(event, ev_events),
                    offsetof(event, ev_ncalls), offsetof(event, ev_pncalls),
                    offsetof(event, ev_timeout), offsetof(event, ev_pri),
                    offsetof(event, ev_callback), offsetof(event, ev_arg), offsetof(event, ev_res),
                    offsetof(event, ev_flags)} ==
        std::vector<std::size_t>{0, 16, 32, 48, 56, 64, 68, 70, 72, 80, 96, 104, 112, 120, 124});
}

TEST_CASE("the time macros carry and borrow a second") {
  const timeval early{1, 700'000};
  const timeval late{3, 400'000};
  timeval result;
  evutil_timeradd(&early, &late, &result);
  CHECK(std::pair{result.tv_sec, result.tv_usec} == std::pair{5L, 100'000L});
  evutil_timersub(&late, &early, &result);
  CHECK(evutil_timercmp(&result, &early, ==));
  CHECK(evutil_timercmp(&early, &late, <=));
  CHECK_FALSE(evutil_timercmp(&early, &late, >));
  CHECK(evutil_timerisset(&result));
}

TEST_CASE("log messages go to the program's callback") {
  static Names logged;
  event_set_log_callback(
      [](int severity, const char* text) { logged.push_back(std::to_string(severity) + text); });
  setenv("EVENT_SHOW_METHOD", "", 1);
  const Reactor reactor("poll");
  unsetenv("EVENT_SHOW_METHOD");
  event_set_log_callback(nullptr);
  CHECK(logged == Names{"1libevent using: poll"});
}

TEST_CASE("without a base, calls fail instead of crashing") {
  event ev{};
  evtimer_set(&ev, nullptr, nullptr);
  CHECK(event_add(&ev, &at_once) == -1);
  CHECK(event_del(&ev) == -1);
  CHECK(event_priority_set(&ev, 0) == -1);
  event_active(&ev, EV_READ, 1);
  CHECK(ev.ev_flags == EVLIST_INIT);
  CHECK(event_dispatch() == -1);
  CHECK(event_loopexit(nullptr) == -1);
}

TEST_CASE("an add that runs out of memory leaves the event as it was") {
  Reactor reactor(each_method());
  const Sockets sockets;
  Listening listening([](const Report&) {});
  for (event* ev : {reactor.make("reader", sockets.near.get(), EV_READ),
                    reactor.make("usr1", SIGUSR1, EV_SIGNAL)}) {
    int failures = 0;
    for (listening.failing_allocation = 1; event_add(ev, &an_hour) == -1; ++failures) {
      CHECK(ev->ev_flags == EVLIST_INIT);
      listening.failing_allocation = 2;  // what came before the failure is kept
    }
    CHECK(failures > 0);
  }
  listening.failing_allocation = 0;
  sockets.feed();
  std::raise(SIGUSR1);
  CHECK(reactor.turn() == Names{"usr1", "reader"});
}

}  // namespace loopscope::testing
