// A seeded program that calls the whole API at random, from outside the loop and from callbacks.
#pragma once

#include <loopscope.h>

#include <csignal>
#include <random>

#include "fixture.h"

namespace loopscope::testing {

class RandomProgram {
 public:
  using Inspect = std::function<void(const event_base&, const std::vector<event*>&)>;

  // `inspect` is called after every action, and on entering each callback.
  RandomProgram(unsigned seed, Inspect inspect)
      : dice_(seed), inspect_(std::move(inspect)), reactor_(methods[seed % methods.size()]) {
    event_priority_init(1 + roll(3));
    for (const Sockets& sockets : sockets_) {
      for (const int wanted : {EV_READ, EV_READ, EV_WRITE, EV_READ | EV_WRITE}) {
        make(sockets.near.get(), wanted);
      }
    }
    for (const int signal : {SIGUSR1, SIGUSR1, SIGUSR2}) make(signal, EV_SIGNAL);
    for (int i = 0; i < 14; ++i) make(-1, 0);
  }

  void run(int actions) {
    for (int i = 0; i < actions; ++i) roll(6) == 0 ? loop() : act();
  }

  // What only one engine can do to an event, or to its base. It takes a random number.
  std::function<void(event&, int)> act_in_own_way;
  // 2.1 aborts when it activates an event whose queue is gone.
  bool may_lose_queues = true;

 private:
  static constexpr std::array methods{"epoll", "poll", "select"};

  int roll(std::size_t sides) { return static_cast<int>(dice_() % sides); }

  void make(int fd, int wanted) {
    const auto events = static_cast<short>(wanted | (roll(2) * EV_PERSIST));
    events_.push_back(reactor_.make("", fd, events, [this] { react(); }));
    loopscope_name(events_.back(), ("event" + std::to_string(events_.size())).c_str());
  }

  void react() {
    inspect_(*reactor_.base, events_);
    if (--calls_left_ < 0) event_loopbreak();
    for (int i = roll(3); i > 0; --i) act();
  }

  // A writer is always ready, so the calls are limited. The loop never sleeps.
  void loop() {
    calls_left_ = 8;
    event_loop(EVLOOP_NONBLOCK | (roll(2) * EVLOOP_ONCE));
    inspect_(*reactor_.base, events_);
  }

  void act() {
    event* ev = events_[roll(events_.size())];
    // With the time cached, these make ties.
    const timeval timeout{roll(3) == 0 ? 0 : 3600 * roll(6), 0};
    switch (act_in_own_way && roll(4) == 0 ? -1 : roll(16)) {
      case -1: act_in_own_way(*ev, roll(1000)); break;
      case 0: event_add(ev, nullptr); break;
      case 1:
      case 2: event_del(ev); break;
      case 3: event_active(ev, 1 << roll(4), static_cast<short>(roll(4))); break;
      case 4: event_priority_set(ev, roll(4)); break;
      case 5: sockets_[roll(sockets_.size())].feed(); break;
      case 6: sockets_[roll(sockets_.size())].drain(); break;
      case 7: raise_if_caught(roll(2) == 0 ? SIGUSR1 : SIGUSR2); break;
      case 8: act_on_base(timeout); break;
      default: event_add(ev, &timeout);
    }
    inspect_(*reactor_.base, events_);
  }

  void act_on_base(const timeval& timeout) {
    const auto react_once = [](int, short, void* self) {
      static_cast<RandomProgram*>(self)->react();
    };
    switch (roll(5)) {
      case 0: event_loopexit(&timeout); break;
      case 1: event_loopbreak(); break;
      case 2: event_priority_init(may_lose_queues ? roll(4) : 3); break;
      case 3: event_reinit(reactor_.base); break;
      default: event_once(-1, EV_TIMEOUT, react_once, this, &timeout);
    }
  }

  static void raise_if_caught(int signal) {
    struct sigaction now = {};
    sigaction(signal, nullptr, &now);
    if (now.sa_handler != SIG_DFL) std::raise(signal);
  }

  std::mt19937 dice_;
  Inspect inspect_;
  std::array<Sockets, 2> sockets_;
  Reactor reactor_;
  std::vector<event*> events_;
  int calls_left_ = 0;
};

}  // namespace loopscope::testing
