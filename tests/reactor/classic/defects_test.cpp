// What becomes of each defect of libevent 1.4.15. docs/differences.md has the list.
#include <fcntl.h>

#include <climits>
#include <csignal>

#include "classic/base.h"
#include "fixture.h"
#include "listening.h"
#include "support/time.h"

namespace loopscope::testing {
namespace {

void raise_times(int count) {
  for (int i = 0; i < count; ++i) std::raise(SIGUSR1);
}

// How long the loop asks the kernel to wait for a timer. A ready socket ends that wait at once.
Duration wait_for(const std::string& method, timeval timeout) {
  Reactor reactor(method);
  const Sockets sockets;
  reactor.add("writer", sockets.near.get(), EV_WRITE);
  event_add(reactor.make("far off", -1, 0), &timeout);
  Duration asked{};
  const Listening listening([&](const Report& report) {
    if (report.step == Step::wait_begins) asked = Duration{report.value};
  });
  CHECK(event_loop(EVLOOP_ONCE) == 0);
  CHECK(reactor.called == Names{"writer"});
  return asked;
}

int lowest_free_descriptor() {
  return Descriptor(open("/dev/null", O_RDONLY)).get();
}

}  // namespace

TEST_CASE("D1: a callback may free its event, with or without calls still owed") {
  Reactor reactor;
  for (const short ncalls : {1, 3}) {
    auto* ev = new event;
    evtimer_set(
        ev,
        [](int, short, void* self) {
          event_del(static_cast<event*>(self));
          delete static_cast<event*>(self);
        },
        ev);
    event_active(ev, EV_TIMEOUT, ncalls);
    event_active(reactor.make("next", -1, 0), EV_TIMEOUT, 1);
    CHECK(reactor.turn() == Names{"next"});
  }
}

TEST_CASE("D2: ev_pncalls does not dangle when repeated calls are cut short") {
  Reactor reactor;
  event* ev = nullptr;
  SUBCASE("by deletion") {
    ev = reactor.make("cut", -1, 0, [&] { event_del(ev); });
  }
  SUBCASE("by a break") {
    ev = reactor.make("cut", -1, 0, [] { event_loopbreak(); });
  }
  event_active(ev, EV_TIMEOUT, 3);
  CHECK(reactor.turn() == Names{"cut"});
  CHECK(ev->ev_ncalls == 2);
  CHECK(ev->ev_pncalls == nullptr);
}

TEST_CASE("D13: deleting a registered event ends its calls, even if it has just activated itself") {
  Reactor reactor;
  event* ev = nullptr;
  short again = 1;
  SUBCASE("for one more call") {}
  SUBCASE("for no call") {
    again = 0;
  }
  ev = reactor.make("cut", SIGUSR1, EV_SIGNAL | EV_PERSIST, [&] {
    event_active(ev, EV_SIGNAL, again);
    event_del(ev);
  });
  event_add(ev, nullptr);
  raise_times(3);
  CHECK(reactor.turn() == Names{"cut"});
  CHECK(ev->ev_pncalls == nullptr);
}

TEST_CASE("D13: and even if a loop inside the callback has called the event meanwhile") {
  Reactor reactor;
  event* ev = nullptr;
  int calls = 0;
  int calls_at_delete = 0;
  ev = reactor.make("cut", SIGUSR1, EV_SIGNAL | EV_PERSIST, [&] {
    if (++calls > 1) return;
    event_active(ev, EV_SIGNAL, 1);
    event_loop(EVLOOP_NONBLOCK);
    event_del(ev);
    calls_at_delete = calls;
  });
  event_add(ev, nullptr);
  raise_times(3);
  reactor.turn();
  CHECK(calls == 4);
  CHECK(calls_at_delete == 4);
}

TEST_CASE("D3: after the loop runs out of events, a new timer counts from the stale time") {
  Reactor reactor;
  event* timer = reactor.make("timer", -1, 0);
  event_add(timer, &at_once);
  REQUIRE(event_dispatch() == 1);
  const timeval stale = reactor.base->tv_cache;
  event_add(timer, &an_hour);
  CHECK(to_duration(timer->ev_timeout - stale) == std::chrono::hours{1});
}

TEST_CASE("D4: a second reader evicts the first, and deleting the first silences the second") {
  Reactor reactor(each_method());
  const Sockets sockets;
  sockets.feed();
  event* first = reactor.add("first", sockets.near.get(), EV_READ | EV_PERSIST);
  reactor.add("second", sockets.near.get(), EV_READ | EV_PERSIST);
  CHECK(reactor.turn() == Names{"second"});
  CHECK(event_pending(first, EV_READ, nullptr) == EV_READ);
  event_del(first);
  CHECK(reactor.turn().empty());
}

TEST_CASE("D5: a signal after its receiving base is freed is dropped") {
  Reactor survivor;
  survivor.add("usr1", SIGUSR1, EV_SIGNAL);
  Reactor().add("usr2", SIGUSR2, EV_SIGNAL);
  CHECK(evsignal_base == nullptr);
  std::raise(SIGUSR1);
  CHECK(survivor.turn().empty());
  std::raise(SIGUSR1);  // its loop has claimed the signals back
  CHECK(survivor.turn() == Names{"usr1"});
}

TEST_CASE("D6: a priority without a queue gets the last queue") {
  Reactor reactor;
  CHECK(event_priority_init(0) == -1);
  REQUIRE(event_priority_init(9) == 0);
  event* stranded = reactor.make("stranded", -1, 0);
  REQUIRE(event_priority_init(2) == 0);
  event* urgent = reactor.make("urgent", -1, 0);
  event_priority_set(urgent, 0);
  event_active(stranded, EV_READ, 1);
  event_active(urgent, EV_READ, 1);
  CHECK(reactor.turn() == Names{"urgent", "stranded"});
}

TEST_CASE("D6: ev_signal works with the priority of another base") {
  const Reactor first;
  REQUIRE(event_priority_init(9) == 0);
  Reactor second;
  REQUIRE(second.base->sig.ev_signal.ev_pri == 4);
  second.add("usr1", SIGUSR1, EV_SIGNAL);
  std::raise(SIGUSR1);
  CHECK(second.turn() == Names{"usr1"});
}

TEST_CASE("D7: a distant deadline gives a long wait, not an overflow") {
  for (const timeval distant : {timeval{30L * 24 * 3600, 0}, timeval{LONG_MAX, 0}}) {
    CHECK(wait_for("epoll", distant) == std::chrono::minutes{35});
    CHECK(wait_for("poll", distant) == std::chrono::milliseconds{INT_MAX});
    CHECK(wait_for("select", distant) > std::chrono::days{29});
  }
}

TEST_CASE("D8: a descriptor that cannot exist is refused") {
  Reactor reactor(each_method());
  for (const int fd : {-1, INT_MAX}) {
    event* ev = reactor.make("nowhere", fd, EV_READ);
    CHECK(event_add(ev, &an_hour) == -1);
    CHECK(ev->ev_flags == EVLIST_INIT);
  }
}

TEST_CASE("D9: freeing a base frees the once-records that have not fired, without a call") {
  int freed = 0;
  const Listening listening(
      [&](const Report& report) { freed += report.step == Step::event_freed; });
  const Sockets sockets;
  {
    const Reactor reactor;
    event_once(
        sockets.near.get(), EV_READ, [](int, short, void*) { FAIL_CHECK("called"); }, nullptr,
        nullptr);
    event_loopexit(&an_hour);
  }
  CHECK(freed == 2);
}

TEST_CASE("D10: a closed descriptor wakes poll but no event, and makes select fail") {
  const std::string method = each_method();
  Reactor reactor(method);
  Sockets sockets;
  reactor.add("reader", sockets.near.get(), EV_READ);
  sockets.near.reset();
  bool noticed = false;
  const Listening listening(
      [&](const Report& report) { noticed |= report.step == Step::descriptor_invalid; });
  CHECK(event_loop(EVLOOP_NONBLOCK) == (method == "select" ? -1 : 0));
  CHECK(reactor.called.empty());
  CHECK(noticed == (method == "poll"));
}

TEST_CASE("D11: the count of signals is a short, and is dropped if the event is active") {
  Reactor reactor;
  event* usr1 = reactor.add("usr1", SIGUSR1, EV_SIGNAL | EV_PERSIST);
  event_active(usr1, EV_SIGNAL, 1);
  raise_times(3);
  CHECK(reactor.turn() == Names{"usr1"});
  raise_times(65536 + 2);
  CHECK(reactor.turn() == Names{"usr1", "usr1"});
}

TEST_CASE("D12: a signal that arrives while the counters are read is not lost") {
  Reactor reactor;
  reactor.add("usr1", SIGUSR1, EV_SIGNAL | EV_PERSIST);
  bool raised = false;
  const Listening listening([&](const Report& report) {
    if (report.step == Step::signal_count_taken && !std::exchange(raised, true)) raise_times(1);
  });
  raise_times(1);
  CHECK(reactor.turn() == Names{"usr1"});
  CHECK(reactor.turn() == Names{"usr1"});
  CHECK(reactor.turn().empty());
}

TEST_CASE("D12: when epoll cannot get memory, its descriptor is closed and poll takes over") {
  const int lowest = lowest_free_descriptor();
  Listening listening([](const Report&) {});
  listening.failing_allocation = 3;  // after the base and the epollop
  {
    const Reactor reactor;
    CHECK(event_get_method() == std::string("poll"));
  }
  CHECK(lowest_free_descriptor() == lowest);
}

}  // namespace loopscope::testing
