// blocking-callback: a callback takes long while other work is waiting. On the real clock a long
// time alone proves nothing, since the machine may have been busy.
#include <algorithm>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

constexpr Micros long_block = 50ms;
constexpr Micros long_call = 100ms;

std::string_view blocking_call(Step kind) {
  switch (kind) {
    case Step::sleep_begins: return "sleeps";
    case Step::read_blocks: return "blocks in read";
    case Step::write_blocks: return "blocks in write";
    case Step::accept_blocks: return "blocks in accept";
    default: return "waits for descriptors itself";
  }
}

class Blocking final : public Detector {
 public:
  using Detector::Detector;

  void see(const Record& record) override {
    if (record.kind == Step::program_ended) return see_end();
    std::vector<Call>& calls = calls_[record.thread];
    if (record.kind == Step::callback) {
      calls.push_back({.entered = context.step(), .others_wait = others_wait(record.base)});
    } else if (!calls.empty()) {
      follow(calls.back(), record);
      if (record.kind == Step::callback_returned || record.kind == Step::callback_abandoned)
        calls.pop_back();
    }
  }

 private:
  struct Call {
    StepIndex entered = 0;
    bool others_wait = false;
    bool settled = false;
    StepIndex blocking = 0;  // the block in progress
    StepIndex longest_block = 0;
    Micros longest{};
    Micros blocked{};  // in all
    std::optional<Slowness> slowness;
  };

  [[nodiscard]] const Record& at(StepIndex step) const { return context.trace.records[step]; }
  [[nodiscard]] bool others_wait(BaseId base) const { return state.base(base).event_count > 0; }

  void follow(Call& call, const Record& record) {
    switch (record.kind) {
      // A long sleep need not be sat out, in a live run.
      case Step::sleep_begins:
        if (Micros{record.value} >= long_block)
          report_block(call, context.step(), Micros{record.value});
        [[fallthrough]];
      case Step::read_blocks:
      case Step::write_blocks:
      case Step::accept_blocks:
      case Step::poll_blocks: call.blocking = context.step(); break;
      case Step::sleep_ends:
      case Step::read_resumes:
      case Step::write_resumes:
      case Step::accept_resumes:
      case Step::poll_resumes: return end_block(call, record);
      case Step::callback_was_slow: call.slowness = Slowness(record.index); break;
      // That is another mistake.
      case Step::loop_entered: call.settled |= record.base == at(call.entered).base; break;
      case Step::callback_abandoned:
      case Step::callback_returned: return judge(call, record);
      default: break;
    }
  }

  void end_block(Call& call, const Record& record) {
    if (call.blocking == 0) return;
    const Record& began = at(call.blocking);
    Micros length = record.time() - began.time();
    if ((began.kind == Step::sleep_begins || began.kind == Step::poll_blocks) && began.value >= 0)
      length = std::min(length, Micros{began.value});
    if (length >= call.longest) {
      call.longest = length;
      call.longest_block = call.blocking;
    }
    call.blocked += length;
    call.blocking = 0;
  }

  // Virtual time also creeps by a microsecond a step, in a program that never waits.
  void judge(Call& call, const Record& returned) {
    if (call.blocked >= long_block) return report_block(call, call.longest_block, call.blocked);
    const Micros length = returned.time() - at(call.entered).time();
    const bool long_virtually = context.trace.clock == Clock::virtual_time &&
                                length - Micros(context.step() - call.entered) >= long_call;
    const bool computed = call.slowness == Slowness::computing;
    if (!long_virtually && !computed && (!call.slowness || call.longest_block != 0)) return;
    report(call, call.entered,
           fmt::format("{}{} for {}", computed ? "computes" : "holds the loop",
                       context.at(call.entered),
                       length >= long_block ? time_text(length) : "100 ms or more of real time"));
  }

  void see_end() {
    if (!context.trace.ending || context.trace.ending->kind == Ending::Kind::exited ||
        !context.trace.ending->is_death())
      return;
    for (std::size_t thread = 0; thread < state.threads.size(); ++thread) {
      if (calls_[thread].empty() || calls_[thread].back().blocking == 0) continue;
      Call& call = calls_[thread].back();
      // An endless wait takes no steps, so the trace shows no time for it.
      const Record& block = at(call.blocking);
      if (block.kind != Step::sleep_begins || block.value < 0)
        report_block(call, call.blocking, {});
    }
  }

  void report_block(Call& call, StepIndex block, std::optional<Micros> length) {
    report(call, block,
           fmt::format("{}{} {}", blocking_call(at(block).kind), context.at(block),
                       length ? "for " + time_text(*length) : "until the program is ended"));
  }

  void report(Call& call, StepIndex step, const std::string& deed) {
    const Record& entered = at(call.entered);
    if (call.settled || !(call.others_wait || others_wait(entered.base))) return;
    call.settled = true;
    const std::string& name = context.trace.subject(entered).name;
    context.report({Pitfall::blocking_callback, step, entered.event(), context.line_of(step),
                    fmt::format("The callback of {} {}, and meanwhile nothing else on its base can "
                                "run. Timers that it adds count from when it began.",
                                name, deed),
                    "Wait with an event instead, split the work up, or move it to a thread.", 0,
                    name});
  }

  ById<std::vector<Call>> calls_;  // by thread, outermost first
};

}  // namespace

std::unique_ptr<Detector> detect_blocking(DiagnosisContext& context) {
  return std::make_unique<Blocking>(context);
}

}  // namespace loopscope
