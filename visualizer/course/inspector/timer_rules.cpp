// The wait ends at the earliest deadline, and then just the timers that are due are activated.
#include <vector>

#include "classic/clock.h"
#include "course/inspector/inspector.h"

namespace loopscope::lab {
namespace {

constexpr std::string_view sleeps_to_deadline = "The loop sleeps until the earliest deadline";
constexpr std::string_view due_activated = "Every timer that is due is activated, once";

Duration left_until(const event& ev, timeval now) {
  return std::max(to_duration(ev.ev_timeout - now), Duration{0});
}

class TimerRules : public Rules {
 public:
  void step(event_base& base, const Report& report, const event* ev) override {
    switch (report.step) {
      case Step::iteration:
        timers_decide_ = true;
        began_ = base.tv_cache.tv_sec != 0 ? base.tv_cache : current_time();
        return;
      case Step::callback: expiring_ = false; return;
      case Step::wait_zero_active:
      case Step::wait_zero_nonblock: timers_decide_ = false; return;
      case Step::wait_chosen:
      case Step::wait_begins: return check_wait(base, Duration{report.value});
      case Step::wait_overdue: return check_wait(base, Duration{0});
      case Step::wait_unbounded: return check_wait(base, Duration{-1});
      case Step::time_cached:
        expiring_ = true;
        timers_.assign(base.timeheap.p, base.timeheap.p + base.timeheap.n);
        last_expired_ = nullptr;
        return;
      case Step::result_merged:
      case Step::result_set:
        if (expiring_ && ev) check_expiry(base, *ev, report.step == Step::result_merged);
        return;
      default: return;
    }
  }

  void entered(event_base& base, const Site& frame) override {
    if (frame.cause != Cause::dispatch || !std::exchange(expiring_, false)) return;
    for (const event* ev : timers_) check_fate(base, *ev);
  }

 private:
  // Either the cached time or a fresh reading will do, and the back end rounds up to milliseconds.
  void check_wait(const event_base& base, Duration wait) const {
    if (!timers_decide_) return;
    const std::string actual = wait < Duration{0} ? "no limit" : "a limit of " + length_text(wait);
    const event* earliest = min_heap_top(base.timeheap);
    if (!earliest) {
      if (wait >= Duration{0})
        broken("With no timers, the wait has no limit", "It has " + actual + ".");
      return;
    }
    const Duration most = left_until(*earliest, began_);
    const Duration least =
        std::min<Duration>(left_until(*earliest, current_time()), std::chrono::minutes{35});
    if (wait >= least && wait <= std::chrono::ceil<std::chrono::milliseconds>(most)) return;
    broken(sleeps_to_deadline, timer_text(*earliest) + " allows a wait of " + length_text(most) +
                                   ", but the wait has " + actual + ".");
  }

  void check_expiry(const event_base& base, const event& ev, bool merged) {
    if (ev.ev_timeout > base.tv_cache) {
      broken("No timer fires early", timer_text(ev) + " is activated " +
                                         length_text(left_until(ev, base.tv_cache)) + " too soon.");
    } else if (merged && last_expired_ == &ev) {
      broken(due_activated, name(&ev) + " is activated again, since it has not left the heap.");
    } else if (last_expired_ && last_expired_->ev_timeout > ev.ev_timeout) {
      broken("Timers are activated in order of deadline",
             timer_text(ev) + " follows " + timer_text(*last_expired_) + ".");
    }
    last_expired_ = &ev;
  }

  static void check_fate(const event_base& base, const event& ev) {
    if (ev.ev_timeout > base.tv_cache) {
      if (!(ev.ev_flags & EVLIST_TIMEOUT))
        broken("A timer that is not due stays in the heap", timer_text(ev) + " has left it.");
    } else if (!(ev.ev_flags & EVLIST_ACTIVE)) {
      broken(due_activated, timer_text(ev) + " is due, and is on no active queue.");
    } else if (ev.ev_flags & (EVLIST_TIMEOUT | EVLIST_INSERTED)) {
      broken("Expiry is a full delete", name(&ev) + " is still in the heap, or still watched.");
    } else if (ev.ev_res != EV_TIMEOUT || ev.ev_ncalls != 1) {
      broken("A timer is owed one call, with EV_TIMEOUT",
             name(&ev) + " has ev_res " + std::to_string(ev.ev_res) + " and ev_ncalls " +
                 std::to_string(ev.ev_ncalls) + ".");
    }
  }

  bool timers_decide_ = true;  // how long this iteration waits
  timeval began_{};            // the loop's time when this iteration began
  bool expiring_ = false;
  std::vector<const event*> timers_;  // when the wait ended
  const event* last_expired_ = nullptr;
};

}  // namespace

Rules& timer_rules() {
  static Rules& rules = *new TimerRules;
  return rules;
}

}  // namespace loopscope::lab
