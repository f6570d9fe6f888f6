// reentrant-loop and loopbreak-before-loop: the loop is started or stopped at the wrong moment.
#include <utility>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

class LoopMisuse final : public Detector {
 public:
  using Detector::Detector;

  void see(const Record& record) override {
    switch (record.kind) {
      case Step::loop_entered:
      case Step::loop_refused:
        if (state.base(record.base).loop.depth > 0) report_entered_again(record);
        break;
      case Step::break_requested:
        early_break_[record.base] = state.base(record.base).loop.depth == 0 ? book.step() : 0;
        break;
      case Step::stop_forgotten:
        if (const StepIndex request = std::exchange(early_break_[record.base], 0))
          report_forgotten(request);
        break;
      default: break;
    }
  }

 private:
  void report_entered_again(const Record& record) {
    const EventId running = book.running_callback(record.thread);
    const bool inside = running != EventId::none;
    book.report(
        {Pitfall::reentrant_loop, book.step(), running, book.line_of(book.step()),
         fmt::format("{} starts the loop{} while that loop is running. {}",
                     inside ? "The callback of " + book.name(running) : "A second thread",
                     book.at(book.step()),
                     record.kind == Step::loop_refused
                         ? "The call is refused, and returns -1 without waiting for anything."
                         : "Other callbacks now run in the middle of what it was doing."),
         inside ? "Return instead, and carry on in the callback of the event that you wait for."
                : "Give each thread a base of its own."});
  }

  void report_forgotten(StepIndex request) {
    book.report({Pitfall::loopbreak_before_loop, book.step(),
                 book.running_callback(book.trace.records[request].thread), book.line_of(request),
                 fmt::format("loopbreak was called{} while no loop was running. Starting the "
                             "loop{} clears that request, so it runs all the same.",
                             book.at(request), book.at(book.step())),
                 "Use event_base_loopexit, which is remembered, or do not start the loop."});
  }

  ById<StepIndex> early_break_;  // by base
};

}  // namespace

std::unique_ptr<Detector> detect_loop_misuse(Casebook& book) {
  return std::make_unique<LoopMisuse>(book);
}

}  // namespace loopscope
