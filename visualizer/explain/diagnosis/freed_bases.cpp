// base-freed-first: an event is used after its base has gone.
#include <utility>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

class FreedBases final : public Detector {
 public:
  explicit FreedBases(DiagnosisContext& shared) : Detector(shared) {
    on({Step::base_freed},
       [this](const Record& record) { freed_at_[record.base] = context.step(); });
    on({Step::del_begins, Step::add_begins, Step::flag_set, Step::result_set},
       [this](const Record& record) {
         lock_step_ = 0;
         if (is_orphan(record.event())) report(record.event(), context.step());
       });
    // Taking the freed base's lock may crash or hang, before any step names the event.
    on({Step::lock_requested}, [this](const Record& record) {
      if (state.base(record.base).life == Life::freed) lock_step_ = context.step();
    });
    on({Step::program_ended}, [this](const Record&) {
      if (lock_step_ != 0) report_orphan_of(context.record(lock_step_).base);
    });
  }

 private:
  [[nodiscard]] bool is_orphan(EventId event) const {
    return state.base(state.event(event).ev_base).life == Life::freed &&
           context.is_programs(event) && state.event(event).life == Life::alive;
  }

  void report_orphan_of(BaseId base) {
    for (std::size_t index = 1; index < state.events.size(); ++index) {
      if (state.events[index].ev_base == base && is_orphan(EventId(index)))
        return report(EventId(index), lock_step_);
    }
  }

  // It is one mistake, however many events outlive the base.
  void report(EventId event, StepIndex use) {
    const BaseId base = state.event(event).ev_base;
    const StepIndex freed_at = std::exchange(freed_at_[base], 0);
    if (freed_at == 0) return;
    context.blame({Pitfall::base_freed_first, use, event, context.line_of(use),
                   fmt::format("{} is used{}, but it still points at a base that was freed{}. The "
                               "call reads that freed memory.",
                               context.name(event), context.at(use), context.at(freed_at)),
                   "Free the events first and the base last."});
  }

  ById<StepIndex> freed_at_;  // by base, until it is reported
  StepIndex lock_step_ = 0;
};

}  // namespace

std::unique_ptr<Detector> detect_freed_bases(DiagnosisContext& context) {
  return std::make_unique<FreedBases>(context);
}

}  // namespace loopscope
