// blocking-callback: a callback takes long while other work is waiting. On the real clock a long
// time alone proves nothing, since the machine may have been busy.
#include <algorithm>

#include "explain/diagnosis/detector.h"
#include "explain/diagnosis/thread_words.h"
#include "model/world/queries.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

constexpr Micros long_block = 50ms;
constexpr Micros long_call = 100ms;

std::string block_text(const Trace& trace, StepIndex step) {
  const Record& block = trace.records[step];
  switch (block.kind) {
    case Step::sleep_begins: return "sleeps";
    case Step::poll_blocks: return "waits for descriptors itself";
    default: return fmt::format("blocks in {}", blocking_call_text(trace, step));
  }
}

std::string length_text(std::optional<Micros> length) {
  return length ? "for " + time_text(*length) : "until the program is ended";
}

class Blocking final : public Detector {
 public:
  explicit Blocking(DiagnosisContext& shared) : Detector(shared) {
    on({Step::callback, Step::library_callback}, [this](const Record& record) {
      calls_[record.thread].push_back(
          {.entered = context.step(), .others_wait = others_wait(record)});
    });
    in_call({Step::sleep_begins, Step::read_blocks, Step::write_blocks, Step::accept_blocks,
             Step::poll_blocks},
            &Blocking::begin_block);
    in_call({Step::sleep_ends, Step::read_resumes, Step::write_resumes, Step::accept_resumes,
             Step::poll_resumes},
            &Blocking::end_block);
    in_call({Step::callback_was_slow, Step::loop_entered, Step::thread_blocks,
             Step::break_requested, Step::event_set},
            &Blocking::follow);
    in_call({Step::callback_returned, Step::callback_abandoned, Step::library_callback_returned},
            &Blocking::judge);
    after({Step::callback_returned, Step::callback_abandoned, Step::library_callback_returned},
          [this](const Record& record) {
            const std::size_t depth = state.threads[index_of(record.thread)].callbacks.size();
            calls_[record.thread].resize(std::min(depth, calls_[record.thread].size()));
          });
    on({Step::program_ended}, [this](const Record&) { see_end(); });
  }

 private:
  struct Call {
    StepIndex entered = 0;
    bool others_wait = false;
    bool stops_loop = false;  // so what else is pending would not have run anyway
    bool settled = false;
    bool was_reported = false;
    StepIndex awaited_thread = 0;  // the latest wait for another thread
    StepIndex blocking = 0;        // the block in progress
    StepIndex longest_block = 0;
    Micros longest{};
    Micros blocked{};  // in all
    std::optional<Slowness> slowness;
  };

  [[nodiscard]] const Record& at(StepIndex step) const { return context.trace.records[step]; }
  // A repeating timer's own next tick is not other work. Its descriptor may hold other clients.
  [[nodiscard]] bool others_wait(const Record& call) const {
    const int own = state.event(call.event()).ev_flags & (flag::timeout | flag::internal);
    return state.base(call.base).event_count > (own == flag::timeout ? 1 : 0);
  }

  void in_call(std::initializer_list<Step> kinds, void (Blocking::*see)(Call&, const Record&)) {
    on(kinds, [this, see](const Record& record) {
      if (!calls_[record.thread].empty()) (this->*see)(calls_[record.thread].back(), record);
    });
  }

  void follow(Call& call, const Record& record) {
    if (record.kind == Step::callback_was_slow) call.slowness = Slowness(record.index);
    if (record.kind == Step::thread_blocks) call.awaited_thread = context.step();
    call.stops_loop |= context.asks_to_stop(record);
    // That is another mistake.
    call.settled |= record.kind == Step::loop_entered && record.base == at(call.entered).base;
  }

  // A long sleep need not be sat out, in a live run.
  void begin_block(Call& call, const Record& record) {
    if (record.kind == Step::sleep_begins && Micros{record.value} >= long_block)
      report_block(call, context.step(), Micros{record.value});
    call.blocking = context.step();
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
    if (at(call.entered).kind == Step::library_callback) return;
    const Micros length = returned.time() - at(call.entered).time();
    const bool long_virtually = context.trace.clock == Clock::virtual_time &&
                                length - Micros(context.step() - call.entered) >= long_call;
    const bool computed = call.slowness == Slowness::computing;
    if (!long_virtually && !computed && (!call.slowness || call.longest_block != 0)) return;
    const bool awaited = !computed && call.awaited_thread != 0;
    const StepIndex shown = awaited ? call.awaited_thread : call.entered;
    report(call, shown,
           fmt::format("{}{} for {}",
                       computed  ? "computes"
                       : awaited ? wait_text(Blocker(at(shown).index))
                                 : "holds the loop",
                       context.at(shown),
                       length >= long_block ? time_text(length) : "100 ms or more of real time"));
  }

  void see_end() {
    if (!context.trace.ending || context.trace.ending->kind == Ending::Kind::exited ||
        !context.trace.ending->is_death())
      return;
    for (std::size_t thread = 0; thread < state.threads.size(); ++thread) {
      if (calls_[thread].empty()) continue;
      Call& call = calls_[thread].back();
      if (call.blocked >= long_block) report_block(call, call.longest_block, call.blocked);
      if (call.blocking == 0 && call.blocked < long_block) continue;
      // An endless wait takes no steps, so the trace shows no time for it.
      const Record& block = at(call.blocking);
      if (call.blocking != 0 && (block.kind != Step::sleep_begins || block.value < 0))
        report_block(call, call.blocking, {});
      if (call.was_reported) context.extend_reach(Reach::stops);
    }
  }

  void report_block(Call& call, StepIndex block, std::optional<Micros> length) {
    if (at(call.entered).kind == Step::library_callback) return report_socket(call, block, length);
    report(call, block,
           fmt::format("{}{} {}", block_text(context.trace, block), context.at(block),
                       length_text(length)));
  }

  // A bufferevent or a listener was given a socket that blocks.
  void report_socket(Call& call, StepIndex block, std::optional<Micros> length) {
    const EventId event = at(call.entered).event();
    if (call.settled || !context.is_part(event)) return;
    call.settled = call.was_reported = true;
    const StepIndex made_at = context.notes[event].set_at;
    context.blame(
        {Pitfall::blocking_callback, block, event, context.line_of(made_at),
         fmt::format("The library {} {}, for {}, which was given a blocking socket{}. "
                     "Meanwhile nothing else on its base can run.",
                     block_text(context.trace, block), length_text(length),
                     context.name(context.identity(event).owner.object()), context.at(made_at)),
         "Call evutil_make_socket_nonblocking before you hand the socket over."});
  }

  void report(Call& call, StepIndex step, const std::string& deed) {
    const Record& entered = at(call.entered);
    if (call.settled || call.stops_loop || !(call.others_wait || others_wait(entered))) return;
    call.settled = call.was_reported = true;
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
