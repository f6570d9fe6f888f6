// child-signal-to-parent: the signal pipe gives more of a signal than this process's handler wrote.
#include <map>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

class ForeignSignals final : public Detector {
 public:
  explicit ForeignSignals(DiagnosisContext& shared) : Detector(shared) {
    on({Step::signal_byte_written},
       [this](const Record& record) { ++signals_[record.index].unread; });
    on({Step::signal_delivered}, &ForeignSignals::see_delivery);
    on({Step::program_ended}, [this](const Record&) {
      for (const auto& [number, signal] : signals_) judge(number);
    });
  }

 private:
  struct Signal {
    std::int64_t unread = 0;
    StepIndex unexplained_at = 0;
    EventId event = EventId::none;
  };

  // A handler on another thread takes its step after its write, which the loop may read first.
  void see_delivery(const Record& record) {
    Signal& signal = signals_[record.index];
    signal.unread -= std::clamp<std::int64_t>(record.value, 0, INT32_MAX);
    if (signal.unread >= 0 || context.forked_at == 0) return;
    const auto& watched = state.base(record.base).sig.signals;
    if (const auto found = watched.find(record.index); found != watched.end())
      signal.event = found->second.events.first;
    signal.unexplained_at = context.step();
    if (state.threads.size() == 1) judge(record.index);
  }

  void judge(int number) {
    const Signal& signal = signals_[number];
    if (signal.unread >= 0 || signal.unexplained_at == 0) return;
    context.report(
        {Pitfall::child_signal_to_parent, signal.unexplained_at, signal.event,
         context.line_of(context.forked_at),
         fmt::format("The loop reports {}, which this process never got. The child that was "
                     "forked{} has libevent's handler and shares the signal pipe, so a signal to "
                     "the child is delivered here.",
                     signal_text(number), context.at(context.forked_at)),
         "In the child, give the signal its default action or call event_reinit, straight after "
         "the fork."});
  }

  std::map<int, Signal> signals_;
};

}  // namespace

std::unique_ptr<Detector> detect_foreign_signals(DiagnosisContext& context) {
  return std::make_unique<ForeignSignals>(context);
}

}  // namespace loopscope
