#include "probe/waiting.h"

#include <sys/wait.h>

#include <algorithm>

#include "probe/clock.h"
#include "probe/output.h"
#include "probe/outside.h"
#include "probe/recorder.h"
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

constexpr int some_signal = -1;

bool restarts(int signal) {
  struct sigaction action{};
  if (sigaction(signal, nullptr, &action) != 0) return true;
  return action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
         (action.sa_flags & SA_RESTART) != 0;
}

// Of a signal from elsewhere we do not learn the number, so every likely handler is asked.
bool calls_restart_after(int signal) {
  constexpr std::array likely{SIGHUP,  SIGINT,  SIGQUIT, SIGUSR1, SIGUSR2,
                              SIGALRM, SIGTERM, SIGCHLD, SIGWINCH};
  return signal == some_signal ? std::ranges::all_of(likely, restarts) : restarts(signal);
}

bool has_running_child() {
  siginfo_t ended{};
  return waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

class Waiter {
 public:
  Waiter(const Wait& wait, const sigset_t& mask) : wait_(wait), mask_(mask) {}

  Woke run() {
    for (;; ++rounds_) {
      if (ends_by(act(Occasion::in_wait))) return Woke::interrupted;
      if (wait_.attempt()) return Woke::ready;
      if (now() >= wait_.deadline) return Woke::timed_out;
      const int signal = next_action() <= now() ? act_late() : rest();
      if (ends_by(signal)) return Woke::interrupted;
    }
  }

  [[nodiscard]] bool blocked() const { return rounds_ > 0; }

 private:
  // These return the signal whose handler ran, or 0.

  int act(Occasion occasion) {
    const Stir stir = act_in_wait(occasion, mask_, rounds_ == 0 || time_is_virtual());
    if (stir.acted) note_progress();
    acted_ = stir.acted;
    return stir.handled_signal;
  }

  // If nothing can be done now, another thread or an interrupted action is in the way.
  int act_late() {
    const int signal = act(Occasion::overdue);
    return acted_ ? signal : rest();
  }

  int rest() {
    if (!taking_turns()) return rest_in_real_time();
    if (admit_signals(mask_)) {
      note_progress();
      return some_signal;
    }
    return pass_turn_unless_all_blocked(wait_.deadline) ? move_time() : 0;
  }

  int move_time() {
    const Time next = std::min(earliest_deadline(), next_event());
    const bool child_runs = has_running_child();
    if (next == never) {
      if (!child_runs) give_up_if_alone();
      return doze(nap);
    }
    if (child_runs && dozed_ < std::min(next - now(), childs_head_start)) return doze(nap);
    dozed_ = 0;
    jump_to(next);
    return 0;
  }

  int rest_in_real_time() {
    const Time next = std::min(wait_.deadline, next_event());
    const EndlessWait endless(next == never);
    const bool all_wait = next == never && EndlessWait::count >= thread_count;
    if (!all_wait || steps_taken() != steps_seen_) dozed_ = 0;
    steps_seen_ = steps_taken();
    if (dozed_ > stuck_after && !kernel_alarm_is_set() && !has_running_child()) give_up_if_alone();

    const Time left = next == never ? never : std::max<Time>(next - now(), 0);
    return doze(clocks_are_ours() ? std::min(left, nap) : left);
  }

  int doze(Time length) {
    const timespec limit = to_timespec(length);
    if (channel) ++channel->threads_waiting;
    const int ready = NEXT(ppoll)(wait_.descriptors.data(), wait_.descriptors.size(),
                                  length == never ? nullptr : &limit, &mask_);
    const bool interrupted = ready < 0 && errno == EINTR;
    if (channel) --channel->threads_waiting;
    if (ready == 0) dozed_ += length;
    if (settings.live && !time_is_virtual() && channel->output_arrived) settle_output();
    return interrupted ? some_signal : 0;
  }

  // An action that is overdue cannot be done now, and must not hold time back.
  static Time next_event() {
    const Time action = next_action();
    return std::min(action <= now() ? time_after(nap) : action, next_timer());
  }

  static void give_up_if_alone() {
    if (!settings.closed_world || settings.live) return;
    note(Note::stuck, self.top);
    channel->to_runner.ring();
  }

  [[nodiscard]] bool ends_by(int signal) const {
    if (signal == 0 || wait_.on_signal == OnSignal::carry_on) return false;
    return wait_.on_signal == OnSignal::interrupt || !calls_restart_after(signal);
  }

  const Wait& wait_;
  const sigset_t& mask_;
  std::int64_t rounds_ = 0;
  bool acted_ = false;
  Time dozed_ = 0;
  std::uint32_t steps_seen_ = 0;
};

}  // namespace

// Signals get in only where a wait would let them, so that none slips by without its EINTR.
Woke wait_for(const Wait& wait) {
  const ErrnoKept kept;
  if (self.unflushed) settle_output();
  const SignalsBlocked blocked;
  Waiter waiter(wait, wait.mask ? *wait.mask : blocked.former());
  // An action asked for on one of the steps in here belongs in here too.
  self.about_to_wait = true;
  note_progress();
  const Woke woke = waiter.run();
  self.about_to_wait = false;
  if (time_is_virtual() && !waiter.blocked() && spend(Effort::empty_wait)) offer_turn();
  return woke;
}

}  // namespace loopscope::probe
