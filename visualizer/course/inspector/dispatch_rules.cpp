// One queue is served an iteration, from its head, and each event gets the calls that it is owed.
#include "course/inspector/inspector.h"

namespace loopscope::lab {
namespace {

constexpr std::string_view gets_its_calls = "An event gets just the calls that it is owed";
constexpr std::string_view one_queue = "Only the most urgent queue is served, from its head";

class DispatchRules : public Rules {
 public:
  void step(event_base& base, const Report& report, const event* ev) override {
    if (serving_ < 0) return;
    if (report.step == Step::callback_returned || report.step == Step::library_callback_returned) {
      in_callback_ = false;
    } else if (report.step == Step::countdown_zeroed && in_callback_) {
      owed_ = 0;
    } else if (in_callback_ || !ev) {
      return;
    } else if (report.step == Step::callback || report.step == Step::library_callback) {
      check_call(base, *ev);
    } else if (report.step == Step::flag_cleared && report.index == EVLIST_ACTIVE) {
      check_taken(base, *ev);
    } else if (report.step == Step::flag_cleared && (ev->ev_events & EV_PERSIST)) {
      broken("A persistent event leaves only its active queue", name(ev) + " is being deleted.");
    }
  }

  void entered(event_base& base, const Site& frame) override {
    if (frame.cause != Cause::dispatch || base.event_count_active == 0) return;
    *this = {};
    for (serving_ = 0; base.activequeues[serving_].empty();) ++serving_;
  }

  void left(event_base& base, const Site& frame) override {
    if (frame.cause != Cause::dispatch || serving_ < 0) return;
    const int served = std::exchange(serving_, -1);
    if (base.event_break && current_) {
      if (owed_ > 0 && current_->ev_pncalls) {
        broken("ev_pncalls does not outlive the count",
               name(current_) + " still points at a local that is gone.");
      }
      return;
    }
    require_paid();
    if (served < base.nactivequeues && !base.activequeues[served].empty()) {
      broken("A queue that is begun is emptied", name(base.activequeues[served].first()) +
                                                     " is left on queue " + std::to_string(served) +
                                                     ".");
    }
  }

 private:
  void require_paid() const {
    if (owed_ > 0)
      broken(gets_its_calls, name(current_) + " is still owed " + std::to_string(owed_) + ".");
  }

  void check_taken(const event_base& base, const event& ev) {
    if (base.event_break && current_)
      return broken("event_break stops the callbacks at once", name(&ev) + " is taken after it.");
    require_paid();
    const event* head =
        serving_ < base.nactivequeues ? base.activequeues[serving_].first() : nullptr;
    if (head != &ev) {
      broken(one_queue,
             name(&ev) + " is taken, but this iteration serves queue " + std::to_string(serving_) +
                 (head ? ", whose head is " + name(head) + "." : ", which is empty now."));
    }
    current_ = &ev;
    owed_ = ev.ev_ncalls;
    first_call_ = true;
  }

  void check_call(const event_base& base, const event& ev) {
    in_callback_ = true;
    if (&ev != current_)
      return broken("An event leaves its queue before it is called", name(&ev) + " has not.");
    if (owed_-- == 0)
      return broken(gets_its_calls, name(&ev) + " is owed no more, or has been deleted.");
    if (!std::exchange(first_call_, false)) {
      if (base.event_break)
        broken("event_break stops the callbacks at once", name(&ev) + " is called after it.");
    } else if (!(ev.ev_events & EV_PERSIST) && (ev.ev_flags & (EVLIST_INSERTED | EVLIST_TIMEOUT))) {
      broken("An event without EV_PERSIST is deleted before its call",
             name(&ev) + " is still pending.");
    }
    if (ev.ev_ncalls != owed_) {
      broken("ev_ncalls counts the calls still to come",
             name(&ev) + " has " + std::to_string(ev.ev_ncalls) + ", and should have " +
                 std::to_string(owed_) + ".");
    } else if (owed_ > 0 && !ev.ev_pncalls) {
      broken("event_del can stop a series of calls",
             "It cannot for " + name(&ev) + ", whose ev_pncalls is null.");
    } else if (owed_ == 0 && ev.ev_pncalls && ev.ev_pncalls != &ev.ev_ncalls) {
      broken("ev_pncalls does not outlive the count",
             "This is the last call of " + name(&ev) +
                 ", which may free it, and ev_pncalls is still set.");
    }
  }

  int serving_ = -1;  // the priority
  const event* current_ = nullptr;
  int owed_ = 0;
  bool first_call_ = false;
  bool in_callback_ = false;
};

}  // namespace

Rules& dispatch_rules() {
  static Rules& rules = *new DispatchRules;
  return rules;
}

}  // namespace loopscope::lab
