#include <thread>

#include "configured.h"
#include "engine.h"
#include "random_program.h"
#include "same_as_memory.h"
#include "seeking.h"
#include "story.h"

namespace loopscope::testing {
namespace {

// The finalizer sets the event up again, so that the program can go on using it.
void finalize(event& ev) {
  static event_callback_fn callback;
  if ((ev.ev_evcallback.evcb_flags & EVLIST_FINALIZING) == 0) callback = event_get_callback(&ev);
  event_finalize(0, &ev, [](event* gone, void* arg) {
    event_assign(gone, gone->ev_base, gone->ev_fd, gone->ev_events, callback, arg);
  });
}

void act_in_modern_way(event& ev, int number) {
  const timeval duration{3600L * (number / 10 % 3), 0};
  switch (number % 10) {
    case 0: event_remove_timer(&ev); break;
    case 1: event_active_later_(ev, EV_READ); break;
    case 2: finalize(ev); break;
    case 3: event_base_loopcontinue(ev.ev_base); break;
    case 4: std::thread(event_add, &ev, &duration).join(); break;
    default: event_add(&ev, event_base_init_common_timeout(ev.ev_base, &duration));
  }
}

// Bases have a lock from here on, or have none.
void use_threads(bool wanted) {
  const Log quiet;
  evthread_set_lock_callbacks(nullptr);
  evthread_set_id_callback(nullptr);
  if (wanted) evthread_use_pthreads();
}

// The seed also chooses the options.
void run_program(unsigned seed, const RandomProgram::Inspect& inspect) {
  std::optional<Variable> changelist;
  std::optional<Variable> reinsert;
  if (seed % 4 == 0) changelist.emplace("EVENT_EPOLL_USE_CHANGELIST");
  if (seed % 5 == 1) reinsert.emplace("EVENT_USE_REINSERT_TIMEOUT");
  use_threads(seed % 2 == 1);
  RandomProgram program(seed, inspect);
  program.may_lose_queues = false;
  program.act_in_own_way = [](event& ev, int number) {
    // Another thread would wait for the callback that is joining it.
    const bool would_wait = number % 10 == 4 && (ev.ev_events & EV_SIGNAL);
    act_in_modern_way(ev, number + would_wait);
  };
  program.run(150);
}

}  // namespace

TEST_CASE("the state rebuilt from a random program's trace equals the modern reactor's memory") {
  for (unsigned seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Recording recording;
    run_program(seed, [&](const event_base& base, const std::vector<event*>& events) {
      require_same(recording, base);
      for (const event* ev : events) require_same(recording, *ev);
    });
    const BaseState& freed = recording.state().bases.back();
    CHECK(freed.life == Life::freed);
    CHECK(freed.event_count + freed.event_count_active == 0);
  }
}

TEST_CASE("going forwards, going back and jumping give the same state of the modern reactor") {
  for (unsigned seed = 0; seed < 3; ++seed) {
    CAPTURE(seed);
    Recording recording;
    run_program(seed, [](const auto&...) {});
    require_seeking_agrees(recording.trace, seed);
  }
}

TEST_CASE("the modern engine's sentences are short enough for the window") {
  Recording recording;
  for (unsigned seed = 0; seed < 4; ++seed) run_program(seed, [](const auto&...) {});
  each_moment(recording.trace, [](const Moment& moment) {
    const std::string text = sentence(moment);
    if (text.size() > 160) FAIL_CHECK(text);
  });
}

TEST_CASE("the key steps of a signal tell its way through the pipe") {
  use_threads(false);
  Recording recording;
  Reactor reactor;
  reactor.add("usr1", SIGUSR1, EV_SIGNAL | EV_PERSIST);
  std::raise(SIGUSR1);
  CHECK(recording.state().bases.back().modern.signal_pipe == std::vector<std::uint8_t>{SIGUSR1});
  event_loop(EVLOOP_ONCE);
  CHECK(key_steps(recording.trace) ==
        Names{"base_new", "handler_installed", "descriptor_watched", "evmap_io_joined",
              "evmap_signal_joined", "signal_byte_written", "wait_unbounded", "wait_begins",
              "wait_ended", "descriptor_ready", "activated", "signal_bytes_read",
              "signal_delivered", "activated", "callback", "callback_returned", "once_satisfied",
              "loop_returned"});
}

TEST_CASE("a wake-up from another thread is flagged, written and drained") {
  use_threads(true);
  Recording recording;
  Reactor reactor;
  event* timer = reactor.make("timer", -1, 0);
  event_active(reactor.make("host", -1, 0, [&] { std::thread(event_add, timer, &at_once).join(); }),
               EV_READ, 1);
  event_dispatch();

  std::vector<WakeUp> stages{WakeUp::none};
  each_moment(recording.trace, [&](const Moment& moment) {
    const WakeUp stage = moment.state.bases.back().modern.threads.wake_up;
    if (stage != stages.back()) stages.push_back(stage);
  });
  CHECK(stages ==
        std::vector{WakeUp::none, WakeUp::flagged, WakeUp::written, WakeUp::drained, WakeUp::none});
}

}  // namespace loopscope::testing
