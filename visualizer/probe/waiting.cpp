#include "probe/waiting.h"

#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <utility>

#include "probe/clock.h"
#include "probe/output.h"
#include "probe/outside.h"
#include "probe/recorder.h"
#include "probe/survey.h"
#include "probe/system.h"
#include "probe/timers.h"
#include "probe/turns.h"

namespace loopscope::probe {
namespace {

// The runner has no descriptor by which to wake a sleeping program, so that looks up this often.
constexpr Time nap = 10'000;
// How long nothing must happen under the real clock before the program counts as stuck.
constexpr Time stuck_after = 300'000;
// A child process runs in real time. It gets up to this much before the virtual clock jumps.
constexpr Time childs_head_start = 250'000;

// Such as the one that libc starts for a SIGEV_THREAD timer. The folder has a link for each.
bool has_unknown_threads() {
  struct stat threads{};
  return stat("/proc/self/task", &threads) == 0 &&
         static_cast<int>(threads.st_nlink) - 2 > thread_count;
}

// Asked about anything but exits, the kernel gives ECHILD unless some child is alive.
bool has_running_child() {
  siginfo_t change{};
  return waitid(P_ALL, 0, &change, WCONTINUED | WNOHANG | WNOWAIT) == 0;
}

// A child that has ended since this was set may have done what a thread is waiting for.
constinit bool child_was_running = false;

class Waiter {
 public:
  Waiter(const Wait& wait, SignalSet mask)
      : wait_(wait), mask_(time_is_virtual() ? with_signal(mask, nudge_signal) : mask) {}

  Woke run() {
    for (;; ++rounds_) {
      if (act(Occasion::in_wait)) return Woke::interrupted;
      if (wait_.attempt && wait_.attempt()) return Woke::ready;
      if (now() >= wait_.deadline) return Woke::timed_out;
      if (next_action() <= now() ? act_late() : rest()) return Woke::interrupted;
    }
  }

  [[nodiscard]] bool blocked() const { return rounds_ > 0; }

 private:
  // These return whether a signal's handler has ended the wait.

  bool act(Occasion occasion) {
    const Stir stir = act_in_wait(occasion, mask_, rounds_ == 0 || time_is_virtual());
    if (stir.acted) note_progress();
    acted_ = stir.acted;
    return (stir.interrupting && wait_.on_signal != OnSignal::carry_on) ||
           (stir.restarting && wait_.on_signal == OnSignal::interrupt);
  }

  // If nothing can be done now, another thread or an interrupted action is in the way.
  bool act_late() { return act(Occasion::overdue) || (!acted_ && rest()); }

  bool rest() {
    if (const SignalSet pending = pending_signals() & ~mask_) {
      const bool interrupts = (pending & ~harmless_among(pending)) != 0;
      if (admit_signals(mask_)) {
        note_progress();
        return interrupts;
      }
    }
    pthread_testcancel();
    if (!taking_turns()) return rest_in_real_time();
    return pass_turn_unless_all_blocked(wait_.deadline, wait_.patient) && move_time();
  }

  bool move_time() {
    const Time next = std::min(earliest_deadline(), next_event());
    const bool child_runs = has_running_child();
    if (std::exchange(child_was_running, child_runs) && !child_runs) return false;
    if (next == never) {
      if (!child_runs) give_up_if_alone();
      return doze(nap);
    }
    const bool patient = any_wait_is_patient() && next < next_action();
    const Time head_start = patient ? next - now() : std::min(next - now(), childs_head_start);
    if (child_runs && dozed_ < head_start) return doze(nap);
    dozed_ = 0;
    jump_to(next);
    return false;
  }

  bool rest_in_real_time() {
    const Time next = std::min(wait_.deadline, next_event());
    const EndlessWait endless(next == never);
    const bool all_wait = next == never && EndlessWait::count >= thread_count;
    if (!all_wait || steps_taken() != steps_seen_) dozed_ = 0;
    steps_seen_ = steps_taken();
    if (dozed_ > stuck_after && !kernel_alarm_is_set() && !has_running_child()) give_up_if_alone();

    const Time left = next == never ? never : std::max<Time>(next - now(), 0);
    return doze(clocks_are_ours() ? std::min(left, nap) : left);
  }

  // The kernel does not say which signal ended a sleep. So those that would not end the wait stay
  // blocked, and `rest` lets them in.
  bool doze(Time length) {
    const timespec limit = to_timespec(length);
    const bool sorts = wait_.on_signal == OnSignal::interrupt_unless_restarting;
    const sigset_t mask = to_sigset(sorts ? mask_ | handlers_among(~mask_).restarting : mask_);
    // If a ready descriptor did not settle the call, it would only end each sleep at once.
    const bool in_vain = std::exchange(woken_by_descriptor_, false) && length != never;
    int ready = 0;
    {
      Channel* const shared = channel;
      if (shared) ++shared->threads_waiting;
      const OnLeaving leaving([shared] {
        if (shared && shared == channel) --shared->threads_waiting;
      });
      ready = NEXT(ppoll)(wait_.descriptors.data(), in_vain ? 0 : wait_.descriptors.size(),
                          length == never ? nullptr : &limit, &mask);
    }
    const bool interrupted = ready < 0 && errno == EINTR;
    if (interrupted) note_progress();
    if (ready == 0) dozed_ += length;
    woken_by_descriptor_ = ready > 0;
    if (channel && settings.live && !time_is_virtual() && channel->output_arrived) settle_output();
    return interrupted && wait_.on_signal != OnSignal::carry_on;
  }

  // Those of the signals whose handlers would not end the wait.
  [[nodiscard]] SignalSet harmless_among(SignalSet signals) const {
    if (wait_.on_signal == OnSignal::carry_on) return signals;
    return wait_.on_signal == OnSignal::interrupt ? 0
                                                  : signals & ~handlers_among(signals).interrupting;
  }

  // An action that is overdue cannot be done now, and must not hold time back.
  static Time next_event() {
    const Time action = next_action();
    return std::min(action <= now() ? time_after(nap) : action, next_timer());
  }

  static void give_up_if_alone() {
    if (!channel || !settings.closed_world || settings.live || has_unknown_threads()) return;
    note(Note::stuck, self.top);
    channel->to_runner.ring();
  }

  const Wait& wait_;
  SignalSet mask_;
  bool woken_by_descriptor_ = false;
  std::int64_t rounds_ = 0;
  bool acted_ = false;
  Time dozed_ = 0;
  std::uint32_t steps_seen_ = 0;
};

}  // namespace

// Signals get in only where a wait would let them, so that none slips by without its EINTR.
Woke wait_for(const Wait& wait) {
  const ErrnoKept kept;
  const CancellationPutOff put_off(!wait.cancellable);
  pthread_testcancel();
  if (self.unflushed) settle_output();
  const SignalsBlocked blocked;
  Waiter waiter(wait, wait.mask.value_or(blocked.former()));
  // An action asked for on one of the steps in here belongs in here too.
  self.about_to_wait = true;
  const OnLeaving leaving([] { self.about_to_wait = false; });
  note_progress();
  if (taking_turns() && has_running_child()) child_was_running = true;
  const Woke woke = waiter.run();
  distrust_survey();
  self.about_to_wait = false;
  if (time_is_virtual() && !waiter.blocked() && spend(Effort::empty_wait)) offer_turn();
  return woke;
}

}  // namespace loopscope::probe
