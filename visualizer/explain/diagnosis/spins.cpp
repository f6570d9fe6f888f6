// write-spin, eof-spin, read-spin, accept-spin and high-watermark-spin: one source is ready in
// iteration after iteration, and its callback moves no data.
#include <map>

#include "explain/diagnosis/detector.h"
#include "trace/io_words.h"

namespace loopscope {
namespace {

// Correct programs have an idle call now and then, but not so many in a row.
constexpr int spinning = 25;

class Spins final : public Detector {
 public:
  explicit Spins(DiagnosisContext& shared) : Detector(shared) {
    on({Step::still_at_end},
       [this](const Record& record) { extend(at_end_[{record.base, record.index}], record); });
    on({Step::nothing_written},
       [this](const Record& record) { extend(unwritten_[{record.base, record.index}], record); });
    on({Step::descriptor_ready}, &Spins::see_ready);
    on({Step::callback, Step::library_callback}, &Spins::see_call);
    on({Step::input_still_full}, &Spins::see_full_input);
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

  // Only a measurement shows that nothing was read out of the probe's sight, and it does not show
  // that of datagrams, whose count is that of the next one alone.
  void see_ready(const Record& record) {
    if ((record.value & condition::read) == 0) return;
    const OpenDescriptor& known = state.world.descriptor(record.index);
    const Measurement* now = context.measured(record.index);
    const bool fails = known.last_call.result < 0 && known.last_call.function < IoFunction::write;
    const bool is_sure = now ? !now->end_of_file && known.kind != DescriptorKind::file
                             : fails || known.last_call.function == IoFunction::accept;
    Streak& streak = unread_[slot_of(record.index)];
    if (!is_sure || context.progress.of(record.index).taken_at >= streak.evidence ||
        context.progress.of(record.thread).rested_at > streak.evidence)
      streak.calls = 0;
    extend(streak, record);
  }

  // The step that shows the spin, if this call is part of one.
  StepIndex count_call(Streak& streak, const Record& call) {
    if (streak.evidence == 0 || streak.iteration != state.base(call.base).loop.iteration) return 0;
    return ++streak.calls >= spinning ? streak.evidence : 0;
  }
  StepIndex count_call(Streaks& streaks, const Record& call) {
    const auto found = streaks.find({call.base, state.event(call.event()).ev_fd});
    return found == streaks.end() ? 0 : count_call(found->second, call);
  }

  // An edge-triggered event is called only when there is news.
  void see_call(const Record& call) {
    const EventState& event = state.event(call.event());
    if ((event.ev_events & condition::edge) != 0 || event.ev_fd < 0) return;
    if (context.notes[call.event()].blamed) return;
    if (call.kind == Step::library_callback) {
      const IoCall& last = state.world.descriptor(event.ev_fd).last_call;
      if (!context.is_part(call.event()) || last.function != IoFunction::accept) return;
      if (const StepIndex evidence = count_call(unread_[slot_of(event.ev_fd)], call))
        report_unread(call, evidence);
    } else if ((call.index & (condition::read | condition::closed)) != 0) {
      if (const StepIndex end = count_call(at_end_, call)) {
        report_end(call, end);
      } else if (const StepIndex evidence = count_call(unread_[slot_of(event.ev_fd)], call)) {
        report_unread(call, evidence);
      }
    } else if ((call.index & condition::write) != 0) {
      if (const StepIndex evidence = count_call(unwritten_, call)) report_write(call, evidence);
    }
  }

  // The step of the latest call on an event's descriptor, if that was just now and failed for good.
  [[nodiscard]] StepIndex failure_of(const Record& call) const {
    const OpenDescriptor& known = state.world.descriptor(state.event(call.event()).ev_fd);
    const bool failed = known.last_call.result < 0 && known.last_call.result != -io_error::again;
    return failed && known.last_call_at > context.progress.of(call.thread).rested_at
               ? known.last_call_at
               : 0;
  }

  void report_failing(Pitfall pitfall, const Record& call, StepIndex failure, const char* fix) {
    const int descriptor = state.event(call.event()).ev_fd;
    const IoCall& last = state.world.descriptor(descriptor).last_call;
    const bool by_listener = context.is_part(call.event());
    const StepIndex shown = by_listener ? context.notes[call.event()].set_at : failure;
    context.blame(
        {pitfall, failure, call.event(), context.line_of(shown),
         fmt::format("{} has been called {} times in a row, and its {} on descriptor {}{} fails "
                     "with {}. The descriptor stays ready, so the loop never sleeps.",
                     by_listener ? "The listener that was made" + context.at(shown)
                                 : context.name(call.event()),
                     spinning, function_text(last.function), descriptor,
                     by_listener ? "" : context.at(shown), error_name(-std::int64_t{last.result})),
         fix});
  }

  void report_unread(const Record& call, StepIndex evidence) {
    const int descriptor = state.event(call.event()).ev_fd;
    const OpenDescriptor& known = state.world.descriptor(descriptor);
    if (const StepIndex failure = failure_of(call)) {
      if (known.last_call.result == -io_error::out_of_files ||
          known.last_call.result == -io_error::system_out_of_files) {
        return report_failing(Pitfall::accept_spin, call, failure,
                              "The process has no descriptor to spare. When accept fails so, stop "
                              "listening for a while, and check that connections get closed.");
      }
      if (!gives_bytes(known.last_call.function))
        return report_failing(Pitfall::read_spin, call, failure, give_up_advice);
    }
    const bool listens = known.kind == DescriptorKind::listener;
    context.blame(
        {Pitfall::read_spin, evidence, call.event(), context.line_of(context.step()),
         fmt::format("{}{} has been called {} times in a row for descriptor {}, and has {} "
                     "nothing. The descriptor stays readable until something does, so the loop "
                     "never sleeps.",
                     context.name(call.event()), context.at(context.step()), spinning, descriptor,
                     listens ? "accepted" : "read"),
         fmt::format("{} in the callback, or delete the event until you are ready to.",
                     listens ? "Accept" : "Read")});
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
    if (const StepIndex failure = failure_of(call))
      return report_failing(Pitfall::write_spin, call, failure, give_up_advice);
    const StepIndex added_at = context.notes[call.event()].added_at;
    context.blame(
        {Pitfall::write_spin, evidence, call.event(), context.line_of(added_at),
         fmt::format("{} was added{}. It has been called {} times in a row and has written "
                     "nothing. EV_WRITE means “there is room”, which is nearly always "
                     "true, so the loop never sleeps.",
                     context.name(call.event()), context.at(added_at), spinning),
         "Add the event when you have data to send, and delete it when you have none."});
  }

  void see_full_input(const Record& record) {
    const ObjectId id = record.subject.object();
    const ThreadProgress& thread = context.progress.of(record.thread);
    Streak& streak = still_full_[id];
    if (std::max(thread.moved_at, thread.rested_at) > streak.evidence) streak.calls = 0;
    streak.evidence = context.step();
    const DirectionState& reading = state.buffers.bufferevent(id).read;
    if (++streak.calls < spinning || context.notes[reading.event].blamed) return;
    const Identity& reader = context.identity(reading.event);
    std::optional<SourceLine> line;
    if (reader.callback_file != FileId::none) line = {reader.callback_file, reader.callback_line};
    context.blame(
        {Pitfall::high_watermark_spin, context.step(), reading.event, line,
         fmt::format("The input of {} is at its high watermark of {}. Its read callback{} has been "
                     "called {} times in a row and has removed nothing. libevent calls it again at "
                     "once while the input is full, so the loop never sleeps.",
                     context.name(id), count_text(reading.high, "byte"), context.at(line),
                     spinning),
         "To pause, call bufferevent_disable with EV_READ. If a message can be longer than the "
         "high watermark, raise the mark."});
  }

  static constexpr const char* give_up_advice =
      "Only EAGAIN and EINTR are worth another try. After any other error, delete the event and "
      "close the descriptor.";

  Streaks at_end_;
  Streaks unwritten_;
  ById<Streak> unread_;      // by descriptor
  ById<Streak> still_full_;  // by bufferevent
};

}  // namespace

std::unique_ptr<Detector> detect_spins(DiagnosisContext& context) {
  return std::make_unique<Spins>(context);
}

}  // namespace loopscope
