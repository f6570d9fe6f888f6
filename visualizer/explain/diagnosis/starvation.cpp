// priority-starvation: an active event is passed over again and again for more urgent work that
// keeps coming. A long queue of urgent work that was there all along passes it over only once.
#include <utility>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

constexpr int many_passes = 100;
// Or fewer, if they take this long.
constexpr int some_passes = 10;
constexpr Micros long_wait = 250ms;
// A job that the program has queued itself has no deadline, and may be meant to follow a batch.
constexpr int endless_passes = 20'000;
constexpr Micros endless_wait = 2s;

class Starvation final : public Detector {
 public:
  explicit Starvation(DiagnosisContext& shared) : Detector(shared) {
    on({Step::activated}, [this](const Record& record) {
      events_[record.event()].last_passed = context.step();
      events_[record.event()].passes = 0;
    });
    on({Step::priority_set},
       [this](const Record& record) { events_[record.event()].prioritised = context.step(); });
    on({Step::callback}, &Starvation::see_call);
  }

 private:
  struct Queued {
    StepIndex prioritised = 0;
    StepIndex last_passed = 0;
    int passes = 0;
  };

  void see_call(const Record& call) {
    const BaseState& base = state.base(call.base);
    if (base.event_count_active == 0 || base.loop.serving < 0) return;
    for (auto queue = index_of(base.loop.serving) + 1; queue < base.activequeues.size(); ++queue) {
      EventId first = base.activequeues[queue].first;
      if (!context.is_programs(first)) first = state.event(first).link(Chain::active).next;
      if (context.is_programs(first)) return pass_over(first, call);
    }
  }

  void pass_over(EventId event, const Record& call) {
    const StepIndex urgent_since = context.notes[call.event()].activated_at;
    Queued& queued = events_[event];
    if (urgent_since < queued.last_passed) return;
    queued.last_passed = context.step();
    const Micros waited = context.time_since(context.notes[event].activated_at);
    if (++queued.passes < (waited >= long_wait ? some_passes : many_passes)) return;
    if (queued.passes < endless_passes && waited < endless_wait &&
        !is_by_loop(context.trace, context.record(context.notes[event].activated_at)))
      return;
    const int passes = std::exchange(queued.passes, 0);
    if (!context.notes[call.event()].blamed) report(event, call, passes);
  }

  // Several urgent events may take turns, and that is still one mistake.
  void report(EventId event, const Record& call, int passes) {
    if (!reported_.insert(call.base).second) return;
    context.notes[call.event()].blamed = true;
    const StepIndex chosen = events_[call.event()].prioritised;
    const StepIndex line = chosen != 0 ? chosen : context.step();
    context.report(
        {Pitfall::priority_starvation, context.step(), event, context.line_of(line),
         fmt::format("{} is ready at priority {}, but has been passed over {} times. Each "
                     "pass runs only the most urgent queue that has work, and {} keeps "
                     "coming back at priority {}{}.",
                     context.name(event), state.event(event).ev_pri, passes,
                     context.name(call.event()), state.base(call.base).loop.serving,
                     chosen != 0 && context.line_of(chosen) ? ", set" + context.at(chosen) : ""),
         "Do not give a busy source a higher priority than events that must get a turn."});
  }

  ById<Queued> events_;
  std::set<BaseId> reported_;
};

}  // namespace

std::unique_ptr<Detector> detect_starvation(DiagnosisContext& context) {
  return std::make_unique<Starvation>(context);
}

}  // namespace loopscope
