// What a configuration or the environment turns on.
#include <algorithm>

#include "configured.h"
#include "listening.h"

namespace loopscope::testing {
namespace {

// The steps of one kind that `action` takes.
std::vector<Report> steps_in(Step kind, const std::function<void()>& action) {
  std::vector<Report> found;
  const Listening listening([&](const Report& report) {
    if (report.step == kind) found.push_back(report);
  });
  action();
  return found;
}

// Three timers tie, and then the first is given the same deadline again.
Names order_after_readding() {
  Reactor reactor;
  const std::array timers{reactor.make("a", -1, 0), reactor.make("b", -1, 0),
                          reactor.make("c", -1, 0)};
  event_active(reactor.make("start", -1, 0,
                            [&] {
                              for (event* timer : timers) event_add(timer, &at_once);
                              event_add(timers[0], &at_once);
                            }),
               EV_READ, 1);
  event_base_dispatch(reactor.base);
  return reactor.called;
}

std::string method_given(const std::function<void(event_config*)>& configure) {
  event_config* config = event_config_new();
  configure(config);
  event_base* base = event_base_new_with_config(config);
  event_config_free(config);
  if (!base) return "none";
  std::string method = event_base_get_method(base);
  event_base_free(base);
  return method;
}

}  // namespace

TEST_CASE("USE_REINSERT_TIMEOUT is off unless asked for, and changes the order of ties") {
  CHECK(order_after_readding() == Names{"start", "c", "a", "b"});
  const Variable reinsert("EVENT_USE_REINSERT_TIMEOUT");
  CHECK(order_after_readding() == Names{"start", "a", "c", "b"});
}

TEST_CASE("with USE_REINSERT_TIMEOUT a deadline moves between the heap and the common lists") {
  const Variable reinsert("EVENT_USE_REINSERT_TIMEOUT");
  Reactor reactor;
  const timeval* slow = event_base_init_common_timeout(reactor.base, &an_hour);
  const timeval* quick = event_base_init_common_timeout(reactor.base, &at_once);
  for (const timeval* from : {&an_hour, slow}) {
    for (const timeval* to : {&at_once, quick}) {
      event* timer = reactor.make("timer", -1, 0);
      event_add(timer, from);
      event_add(timer, to);
      CHECK(reactor.turn() == Names{"timer"});
      CHECK(event_base_get_num_events(reactor.base, EVENT_BASE_COUNT_ADDED) == 0);
    }
  }
}

TEST_CASE("the changelist tells the kernel only the sum of the changes") {
  const Variable changelist("EVENT_EPOLL_USE_CHANGELIST");
  const Sockets sockets;
  Reactor reactor;
  CHECK(std::string(event_base_get_method(reactor.base)) == "epoll (with changelist)");
  reactor.add("idle", -1, EV_READ);
  reactor.turn();
  const auto calls = steps_in(Step::descriptor_watched, [&] {
    event_del(reactor.add("reader", sockets.near.get(), EV_READ));
    reactor.add("writer", sockets.near.get(), EV_WRITE);
    CHECK(reactor.turn() == Names{"writer"});
  });
  REQUIRE(calls.size() == 1);
  CHECK(calls[0].value == EV_WRITE);
}

TEST_CASE("the changelist notices a descriptor that was replaced between a delete and an add") {
  const Variable changelist("EVENT_EPOLL_USE_CHANGELIST");
  const Sockets old_sockets;
  const Sockets new_sockets;
  Reactor reactor;
  event* reader = reactor.add("reader", old_sockets.near.get(), EV_READ);
  reactor.turn();
  event_del(reader);
  dup2(new_sockets.near.get(), old_sockets.near.get());
  event_add(reader, nullptr);
  new_sockets.feed();
  CHECK(reactor.turn() == Names{"reader"});
}

TEST_CASE("a precise timer is waited for with a timerfd, not in whole milliseconds") {
  const Variable precise("EVENT_PRECISE_TIMER");
  Reactor reactor;
  const timeval delay{0, 1500};
  event* timer = reactor.make("timer", -1, 0);
  event_add(timer, &delay);
  const auto waits = steps_in(Step::wait_begins, [&] { event_base_dispatch(reactor.base); });
  CHECK(reactor.called == Names{"timer"});
  CHECK(std::ranges::all_of(waits, [](const Report& wait) { return wait.value <= 0; }));

  const Sockets sockets;
  event_add(reactor.make("writer", sockets.near.get(), EV_WRITE), &an_hour);
  CHECK(steps_in(Step::timerfd_armed, [&] { event_base_dispatch(reactor.base); }).size() == 1);
}

TEST_CASE("a configuration chooses the back end by name or by feature") {
  const Log log;
  CHECK(method_given([](auto* c) { event_config_avoid_method(c, "kqueue"); }) == "epoll");
  CHECK(method_given([](auto* c) { event_config_avoid_method(c, "epoll"); }) == "poll");
  CHECK(method_given([](auto* c) { event_config_require_features(c, EV_FEATURE_FDS); }) == "poll");
  CHECK(method_given([](auto* c) {
          event_config_require_features(c, EV_FEATURE_FDS | EV_FEATURE_ET);
        }) == "none");
  const Variable no_epoll("EVENT_NOEPOLL");
  CHECK(method_given([](auto*) {}) == "poll");
  CHECK(method_given([](auto* c) { event_config_set_flag(c, EVENT_BASE_FLAG_IGNORE_ENV); }) ==
        "epoll");
}

TEST_CASE("every back end serves many descriptors, and those that remain after deletions") {
  const std::array<Sockets, 40> sockets;
  Reactor reactor(each_method());
  std::vector<event*> writers;
  writers.reserve(sockets.size());
  for (const Sockets& pair : sockets)
    writers.push_back(reactor.add("writer", pair.near.get(), EV_WRITE));
  for (std::size_t i = 0; i < writers.size(); i += 8) event_del(writers[i]);
  CHECK(event_base_dispatch(reactor.base) == 1);
  CHECK(reactor.called.size() == 35);
}

TEST_CASE(
    "a reader of a negative descriptor is pending, and does not keep its base from being freed") {
  Reactor reactor;
  CHECK(event_pending(reactor.add("idle", -1, EV_READ), EV_READ, nullptr) == EV_READ);
}

TEST_CASE("a base has at most 256 common timeouts") {
  const Log log;
  Reactor reactor;
  for (long seconds = 1; seconds <= 257; ++seconds) {
    const timeval duration{seconds, 0};
    CHECK((event_base_init_common_timeout(reactor.base, &duration) != nullptr) == (seconds <= 256));
  }
  CHECK(Log::lines.size() == 1);
}

TEST_CASE("debug logging describes each add") {
  const Log log;
  Reactor reactor;
  event_enable_debug_logging(EVENT_DBG_ALL);
  event_add(reactor.make("timer", -1, 0), &an_hour);
  event_enable_debug_logging(EVENT_DBG_NONE);
  REQUIRE(Log::lines.size() == 2);
  CHECK(Log::lines[0].find("with a timeout") != std::string::npos);
}

}  // namespace loopscope::testing
