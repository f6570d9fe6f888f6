// timer-not-repeating: EV_PERSIST says that a timeout was meant to come again, and it will not.
#include <utility>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

class SingleTicks final : public Detector {
 public:
  explicit SingleTicks(DiagnosisContext& shared) : Detector(shared) {
    on({Step::timer_due, Step::common_due},
       [this](const Record& record) { timers_[record.event()].due_at = context.step(); });
    on({Step::callback}, &SingleTicks::see_call);
    // A program that adds it again even once knows that it has to.
    on({Step::deadline_set, Step::add_deadline_common}, [this](const Record& record) {
      Timer& timer = timers_[record.event()];
      if (std::exchange(timer.lapsed_at, 0) != 0) timer.added_by_hand = true;
    });
    on({Step::event_set, Step::flag_set, Step::nothing_to_delete, Step::del_begins,
        Step::memory_freed},
       [this](const Record& record) { timers_[record.event()].excused = true; });
    on({Step::event_set, Step::break_requested}, [this](const Record& record) {
      if (context.asks_to_stop(record))
        timers_[context.running_callback(record.thread).event].excused = true;
    });
    on({Step::wait_begins, Step::no_events_remain}, [this](const Record& record) {
      for (const EventId event : std::exchange(lapsed_[record.base], {})) judge(event);
    });
  }

 private:
  struct Timer {
    StepIndex due_at = 0;     // it has expired, and is yet to be called
    StepIndex lapsed_at = 0;  // the same step, once it was called and left idle
    bool excused = false;     // since then the program has dealt with it, or asked to stop
    bool added_by_hand = false;
  };

  void see_call(const Record& call) {
    Timer& timer = timers_[call.event()];
    const StepIndex due_at = std::exchange(timer.due_at, 0);
    if (due_at == 0 || (state.event(call.event()).ev_events & condition::persist) == 0 ||
        context.is_added(call.event()) || context.is_part(call.event()) || timer.added_by_hand)
      return;
    timer.lapsed_at = due_at;
    timer.excused = false;
    lapsed_[call.base].push_back(call.event());
  }

  void judge(EventId event) {
    const Timer timer = timers_[event];
    if (timer.lapsed_at == 0 || timer.excused) return;
    const StepIndex added_at = context.notes[event].added_at;
    context.blame(
        {Pitfall::timer_not_repeating, timer.lapsed_at, event, context.line_of(added_at),
         fmt::format("{} was added{} with EV_PERSIST, but it has timed out once and is "
                     "no longer added: {}.",
                     context.name(event), context.at(added_at),
                     context.modern() ? "libevent 2.1 does not repeat an interval of zero"
                                      : "libevent 1.4 repeats no timeout"),
         context.modern()
             ? "Give it an interval above zero, or add it again in its callback."
             : "Add it again in its callback. If the program is for libevent 2, run it on "
               "the modern engine (--engine modern)."});
  }

  ById<Timer> timers_;
  ById<std::vector<EventId>> lapsed_;  // by base, since its last wait
};

}  // namespace

std::unique_ptr<Detector> detect_single_ticks(DiagnosisContext& context) {
  return std::make_unique<SingleTicks>(context);
}

}  // namespace loopscope
