// free-drops-output, output-unbounded, and timeout-disables or a stall while writing: the program
// has given a bufferevent bytes that are never sent.
#include <algorithm>

#include "explain/diagnosis/bufferevent_detector.h"

namespace loopscope {
namespace {

constexpr std::int64_t mebibyte = 1 << 20;
// An output that is this long, and has reached a new length in this many iterations, has no limit.
constexpr std::int64_t surely_unbounded = 16 * mebibyte;
constexpr std::int64_t unbounded_if_growing = 2 * mebibyte;
constexpr int many_rises = 8;

class StrandedOutput final : public BuffereventDetector {
 public:
  explicit StrandedOutput(DiagnosisContext& shared) : BuffereventDetector(shared) {
    on({Step::buffer_grew}, &StrandedOutput::see_growth);
    on({Step::output_emptied}, [this](const Record& record) {
      Output& output = outputs_[record.subject.object()];
      output.peak = output.rises = 0;
    });
    on({Step::directions_enabled, Step::directions_disabled}, [this](const Record& record) {
      if ((record.index & condition::write) == 0 || is_by_loop(context.trace, record)) return;
      Output& output = outputs_[record.subject.object()];
      output.paused_at = record.kind == Step::directions_disabled ? context.step() : 0;
      output.timed_out_at = 0;
    });
    on({Step::writing_started},
       [this](const Record& record) { outputs_[record.subject.object()].timed_out_at = 0; });
    on({Step::direction_failed}, &StrandedOutput::see_failure);
    on({Step::connect_begun, Step::connect_finished, Step::connect_refused},
       [this](const Record& record) {
         outputs_[record.subject.object()].has_failed =
             record.kind == Step::connect_refused ||
             (record.kind == Step::connect_finished && record.value != 0);
       });
    on({Step::signal_delivered, Step::signal_count_taken},
       [this](const Record&) { signalled_at_ = context.step(); });
  }

 private:
  struct Output {
    StepIndex queued_at = 0;  // the latest addition
    StepIndex paused_at = 0;
    StepIndex timed_out_at = 0;
    bool has_failed = false;
    // Since it was last empty.
    std::int64_t peak = 0;
    int rises = 0;
    std::int64_t rise_iteration = -1;
    StepIndex first_rise = 0;
    StepIndex last_rise = 0;
  };

  void see_growth(const Record& record) {
    const ObjectId id = owner_of_buffer(record, &BuffereventState::write);
    if (id == ObjectId::none) return;
    Output& output = outputs_[id];
    output.queued_at = context.step();
    if (record.value <= output.peak) return;
    output.peak = record.value;
    output.last_rise = context.step();
    const EventId writer = state.buffers.bufferevent(id).write.event;
    const std::int64_t iteration = state.base(state.event(writer).ev_base).loop.iteration;
    if (std::exchange(output.rise_iteration, iteration) != iteration && output.rises++ == 0)
      output.first_rise = context.step();
    if (output.peak >= surely_unbounded && output.rises >= many_rises &&
        !context.notes[writer].blamed)
      report_unbounded(id, output);
  }

  void see_failure(const Record& record) {
    Output& output = outputs_[record.subject.object()];
    const int bits = record.index;
    const bool writes = (bits & happening::writing) != 0;
    if ((bits & happening::timeout) != 0 && writes) output.timed_out_at = context.step();
    if ((bits & happening::error) != 0 || ((bits & happening::eof) != 0 && writes))
      output.has_failed = true;
  }

  void judge(const Parting& parting) override {
    const Output output = outputs_[parting.id];
    const DirectionState& writing = parting.whole.write;
    if (length_of(writing) == 0 || output.has_failed) return;
    const std::string unsent = bytes_text(length_of(writing));
    if (output.timed_out_at != 0) {
      if (!parting.in_loop && context.progress.has_ignored(parting.base, output.timed_out_at))
        report_timeout(parting, output.timed_out_at, "So " + unsent + " of output are never sent.");
    } else if (!parting.in_loop && is_still_growing(parting, output)) {
      report_unbounded(parting.id, output);
    } else if (!could_be_sent(parting)) {
      return;
    } else if (!writing.enabled && output.paused_at != 0) {
      if (!context.progress.has_ignored(parting.base, std::max(output.paused_at, output.queued_at)))
        return;
      context.blame({Pitfall::stall, output.queued_at, writing.event,
                     context.line_of(output.paused_at),
                     fmt::format("The output of {} holds {}, the last added{}, and none is sent. "
                                 "Writing was disabled{}, and never enabled again.",
                                 context.name(parting.id), unsent, context.at(output.queued_at),
                                 context.at(output.paused_at)),
                     "Call bufferevent_enable with EV_WRITE. An empty output needs no disabling."});
    } else if (parting.in_loop || !was_interrupted(parting, output)) {
      report_dropped(parting, output, unsent);
    }
  }

  // A program that keeps to a limit of its own stops adding.
  [[nodiscard]] bool is_still_growing(const Parting& parting, const Output& output) const {
    const std::int64_t length = length_of(parting.whole.write);
    if (length < unbounded_if_growing || length < output.peak / 2 || output.rises < many_rises)
      return false;
    const Micros pause = context.record(context.progress.of(parting.base).slept_at).time() -
                         context.record(output.last_rise).time();
    const Micros growth =
        context.record(output.last_rise).time() - context.record(output.first_rise).time();
    return pause * 4 <= growth || length > 2 * unbounded_if_growing + mebibyte;
  }

  // Dropping a peer that has left or has stopped reading loses nothing that it would have got. A
  // peer outside the program that has only stopped sending looks the same as one that has left.
  [[nodiscard]] bool could_be_sent(const Parting& parting) const {
    const BuffereventState& whole = parting.whole;
    if (whole.is_pair) return false;
    const Measurement* socket = context.measured(parting.descriptor);
    if (!socket || socket->error || !socket->writable) return false;
    return !socket->hung_up || state.world.descriptor(parting.descriptor).peer >= 0;
  }

  // A server that is told to stop has some bytes on their way, whenever that happens.
  [[nodiscard]] bool was_interrupted(const Parting& parting, const Output& output) const {
    return signalled_at_ > output.queued_at ||
           (!parting.is_freed && context.trace.ending->kind != Ending::Kind::exited);
  }

  void report_dropped(const Parting& parting, const Output& output, const std::string& unsent) {
    const StepIndex shown = parting.in_loop ? context.step() : output.queued_at;
    const bool loop_ran = context.progress.of(parting.base).entered_at != 0;
    const std::string fate =
        parting.is_freed ? "it is freed" + context.at(context.step()) : "the program ends";
    context.blame(
        {Pitfall::free_drops_output, parting.is_freed ? context.step() : output.queued_at,
         parting.whole.write.event, context.line_of(shown),
         fmt::format("The output of {} still holds {} when {}{}. The last were added{}. Only the "
                     "loop sends output, so they are lost.",
                     context.name(parting.id), unsent, fate,
                     parting.in_loop ? ""
                     : loop_ran      ? ", after its loop has stopped"
                                     : ", and its loop has never run",
                     context.at(output.queued_at)),
         parting.in_loop ? "Free it in the write callback, once the output is empty."
                         : "Let the loop run until the write callback finds the output empty."});
  }

  void report_unbounded(ObjectId id, const Output& output) {
    const DirectionState& writing = state.buffers.bufferevent(id).write;
    context.blame(
        {Pitfall::output_unbounded, output.last_rise, writing.event,
         context.line_of(output.last_rise),
         fmt::format("The output of {} has grown to {} over {} iterations, because the program "
                     "adds to it{} faster than it is sent.{}",
                     context.name(id), bytes_text(output.peak), number_text(output.rises),
                     context.at(output.last_rise),
                     writing.high > 0 ? " A write high watermark does not limit it." : ""),
         "Check the output's length before you add. Above a limit, pause the source until the "
         "write callback runs, or drop the peer."});
  }

  ById<Output> outputs_;
  StepIndex signalled_at_ = 0;
};

}  // namespace

std::unique_ptr<Detector> detect_stranded_output(DiagnosisContext& context) {
  return std::make_unique<StrandedOutput>(context);
}

}  // namespace loopscope
