// Run under ThreadSanitizer, which fails the program on a race.
#include <algorithm>
#include <atomic>
#include <csignal>
#include <semaphore>
#include <thread>

#include "configured.h"
#include "modern/internal/evthread.h"

namespace loopscope::testing {

TEST_CASE("M6: event_del goes on waiting for the callback after waking by accident") {
  static std::counting_semaphore<> woke{0};
  evthread_use_pthreads();
  const auto real_wait = evthread_cond_fns_.wait_condition;
  evthread_cond_fns_.wait_condition = [](void*, void* lock, const timeval*) {
    evthread_lock_fns_.unlock(0, lock);
    woke.release();
    std::this_thread::yield();
    return evthread_lock_fns_.lock(0, lock);
  };

  Reactor reactor;
  std::thread deleter;
  std::atomic<bool> deleted = false;
  event* ev = reactor.make("held", -1, 0, [&] {
    deleter = std::thread([&] { deleted = event_del(ev) == 0; });
    for (int i = 0; i < 3; ++i) woke.acquire();
    CHECK_FALSE(deleted.load());
  });
  event_active(ev, EV_READ, 1);
  reactor.turn();
  deleter.join();
  CHECK(deleted.load());
  evthread_cond_fns_.wait_condition = real_wait;
}

TEST_CASE("several threads can add, activate and delete while the loop runs") {
  evthread_use_pthreads();
  const std::array<Sockets, 2> sockets;
  Reactor reactor(each_method());
  std::counting_semaphore<> finished{0};
  const auto work = [&](const std::array<event*, 4>& events) {
    for (int round = 0; round < 200; ++round) {
      event* ev = events[round % 3];
      event_add(ev, round % 2 == 0 ? &at_once : nullptr);
      event_active(ev, EV_READ, 3);
      event_del(ev);
    }
    event_add(events[3], &at_once);
  };
  std::vector<std::jthread> workers;
  workers.reserve(sockets.size() + 1);
  for (const Sockets& pair : sockets) {
    workers.emplace_back(work,
                         std::array{reactor.make("timer", -1, 0),
                                    reactor.make("writer", pair.near.get(), EV_WRITE | EV_PERSIST),
                                    reactor.make("usr1", SIGUSR1, EV_SIGNAL | EV_PERSIST),
                                    reactor.make("last", -1, 0, [&] { finished.release(); })});
  }
  workers.emplace_back([&] {
    for (std::size_t i = 0; i < sockets.size(); ++i) finished.acquire();
    event_base_loopbreak(reactor.base);
  });
  CHECK(event_base_loop(reactor.base, EVLOOP_NO_EXIT_ON_EMPTY) == 0);
  workers.clear();
  CHECK(std::ranges::count(reactor.called, "last") == 2);
  CHECK(event_base_get_num_events(reactor.base, EVENT_BASE_COUNT_ADDED) == 0);
}

}  // namespace loopscope::testing
