// reentrant-loop and loopbreak-before-loop: the loop is started or stopped at the wrong moment.
#include <utility>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

class LoopMisuse final : public Detector {
 public:
  explicit LoopMisuse(DiagnosisContext& shared) : Detector(shared) {
    on({Step::loop_entered, Step::loop_refused}, [this](const Record& record) {
      if (state.base(record.base).loop.depth > 0) report_entered_again(record);
    });
    on({Step::break_requested}, [this](const Record& record) {
      early_break_[record.base] = state.base(record.base).loop.depth == 0 ? context.step() : 0;
    });
    on({Step::stop_forgotten}, [this](const Record& record) {
      if (const StepIndex request = std::exchange(early_break_[record.base], 0))
        report_forgotten(request);
    });
  }

 private:
  void report_entered_again(const Record& record) {
    const RunningCallback running = context.running_callback(record.thread);
    const std::string& name = context.trace.identity(running.event, running.entered).name;
    const bool inside = running.event != EventId::none;
    context.report(
        {Pitfall::reentrant_loop, context.step(), running.event, context.line_of(context.step()),
         fmt::format("{} starts the loop{} while that loop is running. {}",
                     inside ? "The callback of " + name : "A second thread",
                     context.at(context.step()),
                     record.kind == Step::loop_refused
                         ? "The call is refused, and returns -1 without waiting for anything."
                         : "Other callbacks now run in the middle of what it was doing."),
         inside ? "Return instead, and carry on in the callback of the event that you wait for."
                : "Give each thread a base of its own.",
         0, name});
  }

  void report_forgotten(StepIndex request) {
    context.report({Pitfall::loopbreak_before_loop, context.step(),
                    context.running_callback(context.trace.records[request].thread).event,
                    context.line_of(request),
                    fmt::format("loopbreak was called{} while no loop was running. Starting the "
                                "loop{} clears that request, so it runs all the same.",
                                context.at(request), context.at(context.step())),
                    "Use event_base_loopexit, which is remembered, or do not start the loop."});
  }

  ById<StepIndex> early_break_;  // by base
};

}  // namespace

std::unique_ptr<Detector> detect_loop_misuse(DiagnosisContext& context) {
  return std::make_unique<LoopMisuse>(context);
}

}  // namespace loopscope
