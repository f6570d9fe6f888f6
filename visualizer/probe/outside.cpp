#include "probe/outside.h"

#include <poll.h>

#include "probe/clock.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/timers.h"

namespace loopscope::probe {
namespace {

// Held until an action's signal handler has returned, so that actions happen one by one.
constinit std::atomic<bool> acting{false};

// A signal that this thread blocks is meant for another.
bool deliver(int signal, const sigset_t& mask) {
  if (sigismember(&mask, signal) == 1) {
    kill(getpid(), signal);
  } else {
    raise(signal);
  }
  return admit_signals(mask);
}

Answer ask(Occasion occasion, Time horizon) {
  const std::uint32_t latest = channel->answers;
  note(Note::question, 0, {.value = horizon, .index = static_cast<int>(occasion)});
  await_answer(latest);
  return channel->answer;
}

Stir act(Occasion occasion, Time horizon, const sigset_t& mask) {
  Stir stir;
  if (self.publishing || acting.exchange(true)) return stir;
  while (channel) {
    const Answer answer = ask(occasion, horizon);
    if (!answer.happened) break;
    stir.acted = true;
    take_step(Step::outside_action, self.top);
    step_wall_clock(answer.wall_clock_step);
    if (answer.signal != 0 && deliver(answer.signal, mask)) stir.handled_signal = answer.signal;
  }
  acting = false;
  return stir;
}

void act_now(Occasion occasion, Time horizon) {
  const ErrnoKept kept;
  const SignalsBlocked blocked;
  act(occasion, horizon, blocked.former());
}

bool step_is_reached() {
  return steps_taken() >= channel->act_from;
}

}  // namespace

void act_after_step() {
  if (!acting && step_is_reached()) act_now(Occasion::after_step, 0);
}

void act_before_wait(Time limit) {
  if (!channel->next_precedes_wait) return;
  const Time end = time_after(limit);
  if (channel->next_action <= end) act_now(Occasion::before_wait, end);
}

void act_while_busy() {
  if (next_timer() > now() && next_action() > now()) return;
  const ErrnoKept kept;
  const SignalsBlocked blocked;
  act_in_wait(Occasion::overdue, blocked.former(), false);
}

Stir act_in_wait(Occasion occasion, const sigset_t& mask, bool look_at_clients) {
  Stir stir;
  if (channel && (step_is_reached() || channel->next_action <= now() ||
                  channel->clients_have_news || (look_at_clients && channel->has_clients))) {
    stir = act(occasion, now(), mask);
  }
  if (next_timer() <= now()) {
    stir.acted = true;
    if (fire_timers() && deliver(SIGALRM, mask)) stir.handled_signal = SIGALRM;
  }
  return stir;
}

Time next_action() {
  return channel ? channel->next_action.load() : never;
}

bool admit_signals(const sigset_t& mask) {
  const timespec no_time{};
  return NEXT(ppoll)(nullptr, 0, &no_time, &mask) < 0 && errno == EINTR;
}

}  // namespace loopscope::probe
