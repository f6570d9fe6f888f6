// write-spin and eof-spin: a descriptor ends every wait, and its callback moves no data.
#include <map>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

// Correct programs have an idle call now and then, but not so many in a row.
constexpr int spinning = 25;

class Spins final : public Detector {
 public:
  using Detector::Detector;

  void see(const Record& record) override {
    switch (record.kind) {
      case Step::still_at_end: return extend(at_end_[{record.base, record.index}], record);
      case Step::nothing_written: return extend(unwritten_[{record.base, record.index}], record);
      case Step::callback: return see_call(record);
      default: break;
    }
  }

 private:
  // Iterations in a row in which a descriptor was ready in vain.
  struct Streak {
    std::int64_t iteration = 0;  // the latest
    int calls = 0;
    StepIndex evidence = 0;  // the latest step that said so
  };
  using Streaks = std::map<std::pair<BaseId, int>, Streak>;

  void extend(Streak& streak, const Record& record) {
    const std::int64_t iteration = state.base(record.base).loop.iteration;
    if (streak.iteration + 1 < iteration) streak.calls = 0;
    streak.iteration = iteration;
    streak.evidence = context.step();
  }

  // The step that shows the spin, if this call is part of one.
  StepIndex count_call(Streaks& streaks, const Record& call) {
    const auto found = streaks.find({call.base, state.event(call.event()).ev_fd});
    if (found == streaks.end() || found->second.iteration != state.base(call.base).loop.iteration)
      return 0;
    return ++found->second.calls >= spinning ? found->second.evidence : 0;
  }

  // An edge-triggered event is called only when there is news.
  void see_call(const Record& call) {
    if ((state.event(call.event()).ev_events & condition::edge) != 0) return;
    if (context.notes[call.event()].blamed) return;
    if ((call.index & (condition::read | condition::closed)) != 0) {
      if (const StepIndex evidence = count_call(at_end_, call)) report_end(call, evidence);
    } else if ((call.index & condition::write) != 0) {
      if (const StepIndex evidence = count_call(unwritten_, call)) report_write(call, evidence);
    }
  }

  void report_end(const Record& call, StepIndex evidence) {
    context.blame(
        {Pitfall::eof_spin, evidence, call.event(), context.line_of(context.step()),
         fmt::format("The other end of descriptor {} has closed, so it stays readable for "
                     "ever. {}{} has been called {} times in a row with nothing to read, "
                     "and the loop never sleeps.",
                     state.event(call.event()).ev_fd, context.name(call.event()),
                     context.at(context.step()), spinning),
         "When read returns 0, delete the event, then close the descriptor."});
  }

  void report_write(const Record& call, StepIndex evidence) {
    const StepIndex added_at = context.notes[call.event()].added_at;
    context.blame(
        {Pitfall::write_spin, evidence, call.event(), context.line_of(added_at),
         fmt::format("{} was added{}. It has been called {} times in a row and has written "
                     "nothing. EV_WRITE means “there is room”, which is nearly always "
                     "true, so the loop never sleeps.",
                     context.name(call.event()), context.at(added_at), spinning),
         "Add the event when you have data to send, and delete it when you have none."});
  }

  Streaks at_end_;
  Streaks unwritten_;
};

}  // namespace

std::unique_ptr<Detector> detect_spins(DiagnosisContext& context) {
  return std::make_unique<Spins>(context);
}

}  // namespace loopscope
