// set-while-pending and event-memory-gone: a base points at an event that no longer knows it.
#include <utility>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

class LostEvents final : public Detector {
 public:
  explicit LostEvents(DiagnosisContext& shared) : Detector(shared) {
    on_every_step(&LostEvents::see);
  }

 private:
  void see(const Record& record) {
    if (record.kind == Step::memory_freed || record.kind == Step::memory_lost) {
      if (context.is_added(record.event())) suspect(record);
    } else if (record.kind == Step::event_set && context.is_added(record.event())) {
      report_set_again(record.event());
    } else if (record.kind == Step::program_ended) {
      if (context.trace.ending && context.trace.ending->kind == Ending::Kind::signalled) {
        for (std::size_t base = 0; base < state.bases.size(); ++base) settle(BaseId(base));
      }
    } else if (open_ > 0 && record.kind != Step::callback_returned &&
               record.kind != Step::callback_abandoned) {
      settle(record.base);
    }
  }

  static bool is_on_stack(const Record& loss) {
    return loss.kind == Step::memory_freed ? loss.index != 0
                                           : Loss(loss.index) == Loss::function_returned;
  }

  // A program that is on its way out may drop its events, so long as it leaves their base alone.
  void suspect(const Record& loss) {
    if (loss.kind == Step::memory_freed && loss.value != 0) return report_set_again(loss.event());
    losses_[state.event(loss.event()).ev_base].push_back(context.step());
    ++open_;
  }

  void settle(BaseId base) {
    for (const StepIndex step : std::exchange(losses_[base], {})) {
      --open_;
      report_gone(step, base);
    }
  }

  void report_set_again(EventId event) {
    context.base_is_blamed[state.event(event).ev_base] = true;
    context.blame(
        {Pitfall::set_while_pending, context.step(), event, context.line_of(context.step()),
         fmt::format("{} is set up again{} while it is still added. That wipes the fields "
                     "by which the base keeps track of it, and corrupts the base's lists.",
                     context.name(event), context.at(context.step())),
         "Call event_del first. To change only the timeout, just call event_add again."});
  }

  void report_gone(StepIndex step, BaseId base) {
    const Record& loss = context.trace.records[step];
    const bool freed = loss.kind == Step::memory_freed && !is_on_stack(loss);
    const StepIndex added_at = context.notes[loss.event()].added_at;
    const std::string fate = freed               ? "its memory is freed" + context.at(step)
                             : is_on_stack(loss) ? "it is a local variable whose life has ended"
                                                 : "its memory has been written over";
    context.base_is_blamed[base] = true;
    context.blame(
        {Pitfall::event_memory_gone, step, loss.event(),
         context.line_of(freed && context.line_of(step) ? step : added_at),
         fmt::format("{} was added{} and still is, but {}. The base keeps a pointer to an "
                     "event, not a copy.",
                     context.name(loss.event()), context.at(added_at), fate),
         is_on_stack(loss)
             ? "Keep the event alive until it has fired or been deleted: make it static, "
               "or allocate it."
             : "Call event_del before you free, move or reuse the event's memory."});
  }

  ById<std::vector<StepIndex>> losses_;  // by base
  std::size_t open_ = 0;
};

}  // namespace

std::unique_ptr<Detector> detect_lost_events(DiagnosisContext& context) {
  return std::make_unique<LostEvents>(context);
}

}  // namespace loopscope
