#include "probe/outside.h"

#include "probe/clock.h"
#include "probe/recorder.h"
#include "probe/survey.h"
#include "probe/system.h"
#include "probe/timers.h"

namespace loopscope::probe {
namespace {

// Held until an action's signal handler has returned, so that actions happen one by one.
constinit std::atomic<bool> acting{false};

// A signal that this thread blocks is meant for another.
void deliver(int signal, SignalSet mask, Stir& stir) {
  if (has_signal(mask, signal)) {
    kill(getpid(), signal);
  } else {
    raise(signal);
  }
  // A handler may change the action, so that is read first.
  const Handlers handlers = handlers_among(pending_signals() & ~mask);
  if (!admit_signals(mask)) return;
  stir.restarting |= handlers.restarting != 0;
  stir.interrupting |= handlers.interrupting != 0;
}

Answer ask(Occasion occasion, Time horizon) {
  const std::uint32_t latest = channel->answers;
  note(Note::question, 0, {.value = horizon, .index = static_cast<int>(occasion)});
  await_answer(latest);
  distrust_survey();
  return channel->answer;
}

Stir act(Occasion occasion, Time horizon, SignalSet mask) {
  Stir stir;
  if (self.publishing || acting.exchange(true)) return stir;
  const OnLeaving leaving([] { acting = false; });
  while (channel) {
    const Answer answer = ask(occasion, horizon);
    if (!answer.happened) break;
    stir.acted = true;
    if (answer.is_news) forgive_empty_waits();
    if (answer.is_input) touch(STDIN_FILENO);
    take_step(Step::outside_action, self.top);
    step_wall_clock(answer.wall_clock_step);
    if (answer.signal != 0) deliver(answer.signal, mask, stir);
  }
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

void act_while_busy(bool look_at_clients) {
  look_at_clients = look_at_clients && channel && channel->has_clients;
  if (!look_at_clients && next_timer() > now() && next_action() > now()) return;
  const ErrnoKept kept;
  const SignalsBlocked blocked;
  act_in_wait(Occasion::overdue, blocked.former(), look_at_clients);
}

Stir act_in_wait(Occasion occasion, SignalSet mask, bool look_at_clients) {
  Stir stir;
  if (channel && (step_is_reached() || channel->next_action <= now() ||
                  channel->clients_have_news || (look_at_clients && channel->has_clients))) {
    stir = act(occasion, now(), mask);
  }
  if (next_timer() <= now()) {
    stir.acted = true;
    if (fire_timers()) deliver(SIGALRM, mask, stir);
  }
  return stir;
}

Time next_action() {
  return channel ? channel->next_action.load() : never;
}

bool admit_signals(SignalSet mask) {
  timespec no_time{};
  return syscall(SYS_ppoll, nullptr, 0, &no_time, &mask, sizeof mask) < 0 && errno == EINTR;
}

Handlers handlers_among(SignalSet signals) {
  Handlers handlers;
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action{};
    if (!has_signal(signals, signal) || sigaction(signal, nullptr, &action) != 0) continue;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) continue;
    SignalSet& set =
        (action.sa_flags & SA_RESTART) != 0 ? handlers.restarting : handlers.interrupting;
    set = with_signal(set, signal);
  }
  return handlers;
}

}  // namespace loopscope::probe
