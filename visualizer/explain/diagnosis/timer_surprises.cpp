// active-skips-tick, timeout-kept and timer-too-fine: a timeout comes at another time than the
// program's call suggests.
#include <utility>

#include "explain/diagnosis/detector.h"
#include "model/meanings/shared/phrases.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

// A timer must be late this often, and for this long in all.
constexpr int often_late = 20;
constexpr Micros long_late = 150ms;

class TimerSurprises final : public Detector {
 public:
  explicit TimerSurprises(DiagnosisContext& shared) : Detector(shared) {
    on({Step::add_no_timeout, Step::old_deadline_kept}, &TimerSurprises::see_add_without_time);
    on({Step::persist_on_schedule}, &TimerSurprises::see_rearming);
    on({Step::deadline_set, Step::add_deadline_common, Step::timer_removed, Step::event_set,
        Step::del_begins},
       &TimerSurprises::see_change);
    on({Step::timer_due, Step::common_due}, &TimerSurprises::see_due);
    on({Step::clock_read}, &TimerSurprises::see_reading);
    on({Step::wait_timed_out}, [this](const Record& record) {
      clocks_[record.base].has_slept = context.progress.of(record.base).woke_at == 0;
    });
  }

 private:
  struct Timer {
    StepIndex kept_at = 0;     // an add that left its timeout as it was
    StepIndex skipped_at = 0;  // an activation that used up a tick
    Micros skipped_tick{};     // since the program started
    int late_calls = 0;
  };
  struct BaseClock {
    Micros reading{};
    Micros tick = 1s;        // the least that it has moved by
    bool has_slept = false;  // since that reading
    bool is_coarse = false;  // it has stood still through a sleep
  };

  // A persistent event keeps its interval even through event_del.
  void see_add_without_time(const Record& record) {
    const EventState& event = state.event(record.event());
    const bool has_timeout =
        (event.ev_flags & flag::timeout) != 0 || event.modern.ev_io_timeout > 0us;
    if (has_timeout && !context.is_part(record.event()))
      timers_[record.event()].kept_at = context.step();
  }

  void see_rearming(const Record& record) {
    const BaseState& base = state.base(record.base);
    const Micros deadline = state.event(record.event()).ev_timeout;
    const StepIndex activated_at = context.notes[record.event()].activated_at;
    Timer& timer = timers_[record.event()];
    if (deadline <= base.now.value_or(deadline) || timer.skipped_at != 0) return;
    timer.skipped_at = activated_at;
    timer.skipped_tick = base.since_start(deadline);
  }

  void see_change(const Record& record) {
    Timer& timer = timers_[record.event()];
    timer.kept_at = 0;
    const StepIndex skipped_at = std::exchange(timer.skipped_at, 0);
    if (skipped_at != 0 && record.time() > timer.skipped_tick) report_skip(record, skipped_at);
  }

  void see_due(const Record& due) {
    Timer& timer = timers_[due.event()];
    if (const StepIndex add = std::exchange(timer.kept_at, 0)) report_kept(due, add);
    if (const StepIndex skipped_at = std::exchange(timer.skipped_at, 0))
      report_skip(due, skipped_at);
    const BaseClock& clock = clocks_[due.base];
    const Micros delay = context.notes[due.event()].delay;
    if (!clock.is_coarse || delay <= 0us || delay > clock.tick * 2 / 5) return;
    if (++timer.late_calls >= often_late && timer.late_calls * clock.tick >= long_late)
      report_too_fine(due, delay, clock.tick);
  }

  void see_reading(const Record& record) {
    BaseClock& clock = clocks_[record.base];
    const Micros moved = time_in(record) - std::exchange(clock.reading, time_in(record));
    if (moved > 0us) clock.tick = std::min(clock.tick, moved);
    if (std::exchange(clock.has_slept, false) && moved == 0us && clock.tick <= 10ms + 1us)
      clock.is_coarse = context.modern();
  }

  void report_kept(const Record& due, StepIndex add) {
    context.blame(
        {Pitfall::timeout_kept, context.step(), due.event(), context.line_of(add),
         fmt::format("{} times out, although it was added{} with a null timeout. A null timeout "
                     "does not cancel an earlier one: it leaves that as it is.",
                     context.name(due.event()), context.at(add)),
         context.modern() ? "To drop the timeout, call event_remove_timer while it is running."
                          : "To drop the timeout, call event_del before event_add."});
  }

  void report_skip(const Record& record, StepIndex activation) {
    context.blame(
        {Pitfall::active_skips_tick, activation, record.event(), context.line_of(activation),
         fmt::format(
             "{} is activated{} with EV_TIMEOUT. The loop takes that call for the tick "
             "that was due at {}, and counts the next from there, so that tick never comes.",
             context.name(record.event()), context.at(activation),
             time_text(timers_[record.event()].skipped_tick)),
         "Activate it without EV_TIMEOUT, which starts the interval afresh, or call the function "
         "yourself."});
  }

  void report_too_fine(const Record& due, Micros delay, Micros tick) {
    if (context.notes[due.event()].blamed) return;
    const StepIndex added_at = context.notes[due.event()].added_at;
    context.blame(
        {Pitfall::timer_too_fine, context.step(), due.event(), context.line_of(added_at),
         fmt::format("{} was added{} with a timeout of {}, but the base's clock moves in steps of "
                     "{}. It has fired {} times, and can fire only once a step.",
                     context.name(due.event()), context.at(added_at), time_text(delay),
                     time_text(std::chrono::round<std::chrono::milliseconds>(tick)),
                     timers_[due.event()].late_calls),
         "Make the base with EVENT_BASE_FLAG_PRECISE_TIMER, or use a longer timeout."});
  }

  ById<Timer> timers_;
  ById<BaseClock> clocks_;
};

}  // namespace

std::unique_ptr<Detector> detect_timer_surprises(DiagnosisContext& context) {
  return std::make_unique<TimerSurprises>(context);
}

}  // namespace loopscope
