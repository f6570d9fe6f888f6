// read-not-enabled, low-watermark-stall, input-left-behind, and timeout-disables or a stall while
// reading: bytes have come for a bufferevent, and the program never gets them.
#include <algorithm>

#include "explain/diagnosis/bufferevent_detector.h"

namespace loopscope {
namespace {

class StrandedInput final : public BuffereventDetector {
 public:
  explicit StrandedInput(DiagnosisContext& shared) : BuffereventDetector(shared) {
    on({Step::directions_enabled, Step::directions_disabled}, &StrandedInput::see_switch);
    on({Step::direction_failed}, &StrandedInput::see_failure);
    on({Step::low_mark_set}, [this](const Record& record) {
      if (record.index == condition::read && record.value > 0)
        inputs_[record.subject.object()].marked_at = context.step();
    });
    on({Step::high_mark_set}, [this](const Record& record) {
      if (record.index == condition::read)
        inputs_[record.subject.object()].limited_at = context.step();
    });
    on({Step::low_mark_not_met}, [this](const Record& record) {
      if (record.index == condition::read) inputs_[record.subject.object()].withheld = true;
    });
    on({Step::output_held, Step::pair_not_ready}, [this](const Record& record) {
      inputs_[state.buffers.bufferevent(record.subject.object()).partner].offered_at =
          context.step();
    });
    on({Step::writing_started},
       [this](const Record& record) { sending_.insert(record.subject.object()); });
    on({Step::output_emptied, Step::free_requested},
       [this](const Record& record) { sending_.erase(record.subject.object()); });
    on({Step::wait_ended, Step::wait_timed_out, Step::wait_interrupted}, [this](const Record&) {
      if (!sending_.empty()) backed_up_at_ = context.step();
    });
    on({Step::callback}, &StrandedInput::see_call);
    on({Step::buffer_grew, Step::buffer_shrank, Step::buffer_asked, Step::buffer_copied_out,
        Step::line_found, Step::line_remains, Step::line_incomplete},
       &StrandedInput::see_buffer);
  }

 private:
  // What the program has done with the input since its read callback was last called.
  struct Taking {
    StepIndex taken_at = 0;
    std::int64_t least = INT64_MAX;  // of the amounts taken
    bool looked_again = false;
    bool by_lines = false;
    bool line_remains = false;
  };
  struct Input {
    StepIndex enabled_at = 0;
    StepIndex paused_at = 0;  // by the program
    Micros longest_pause{};   // of those that it has ended
    StepIndex timed_out_at = 0;
    StepIndex ended_at = 0;    // end of file, or an error
    StepIndex marked_at = 0;   // the low watermark was set
    StepIndex limited_at = 0;  // the high one
    StepIndex grown_at = 0;
    StepIndex offered_at = 0;  // by its partner in a pair
    bool withheld = false;     // by the low watermark, since the latest call
    Taking taking;
  };

  void see_switch(const Record& record) {
    if ((record.index & condition::read) == 0) return;
    Input& input = inputs_[record.subject.object()];
    if (record.kind == Step::directions_enabled) {
      if (input.paused_at != 0)
        input.longest_pause = std::max(input.longest_pause, context.time_since(input.paused_at));
      input.enabled_at = context.step();
      input.paused_at = input.timed_out_at = 0;
    } else if (!is_by_loop(context.trace, record)) {
      if (input.paused_at == 0) input.paused_at = context.step();
      input.timed_out_at = 0;
    }
  }

  void see_failure(const Record& record) {
    Input& input = inputs_[record.subject.object()];
    if ((record.index & happening::timeout) == 0) {
      input.ended_at = context.step();
    } else if ((record.index & happening::reading) != 0) {
      input.timed_out_at = context.step();
    }
  }

  void see_call(const Record& call) {
    const ObjectId id = context.trace.first_identity(call.subject).owner.object();
    if (id == ObjectId::none || state.buffers.bufferevent(id).read.event != call.event()) return;
    inputs_[id].withheld = false;
    inputs_[id].taking = {};
  }

  void see_buffer(const Record& record) {
    const ObjectId id = owner_of_buffer(record, &BuffereventState::read);
    if (id == ObjectId::none) return;
    Taking& taking = inputs_[id].taking;
    switch (record.kind) {
      case Step::buffer_grew: inputs_[id].grown_at = context.step(); break;
      case Step::buffer_shrank:
        taking.taken_at = context.step();
        taking.least =
            std::min(taking.least, length_of(state.buffers.bufferevent(id).read) -
                                       std::clamp<std::int64_t>(record.value, 0, largest_size));
        taking.looked_again = taking.line_remains = false;
        break;
      case Step::line_found: taking.by_lines = true; break;
      case Step::line_remains: taking.line_remains = true; break;
      default: taking.looked_again = true; break;
    }
  }

  void judge(const Parting& parting) override {
    const Input input = inputs_[parting.id];
    if (length_of(parting.whole.read) > 0 && judge_buffer(parting, input)) return;
    if (input.ended_at == 0) judge_socket(parting, input);
  }

  // Returns whether it has found something.
  bool judge_buffer(const Parting& parting, const Input& input) {
    const Taking& taking = input.taking;
    const StepIndex since = std::max(input.grown_at, taking.taken_at);
    const bool is_ignored = context.progress.has_ignored(parting.base, since);
    if (!is_ignored && std::max(input.ended_at, input.timed_out_at) < since) return false;
    const DirectionState& reading = parting.whole.read;
    const std::string left = bytes_text(length_of(reading));
    const bool marks_cross = reading.high > 0 && reading.low > reading.high;
    if (input.withheld && taking.taken_at < input.grown_at) {
      context.blame(
          {Pitfall::low_watermark_stall, input.grown_at, reading.event,
           context.line_of(input.marked_at),
           fmt::format(
               "The input of {} holds {} that the read callback is never told of. They came "
               "to less than the low watermark that was set{}, {}.",
               context.name(parting.id), left, context.at(input.marked_at),
               marks_cross ? "and the high watermark stops reading before they can reach it"
                           : "and no more followed"),
           marks_cross ? "Set the high watermark to at least the low one."
                       : "Set the low watermark to no more than is still to come, and take what is "
                         "left at end "
                         "of file."});
      return true;
    }
    if (input.paused_at != 0 || taking.taken_at == 0) return false;
    const bool left_a_unit = taking.by_lines
                                 ? taking.line_remains
                                 : !taking.looked_again && length_of(reading) >= taking.least;
    if (!left_a_unit || !reading.has_callback) return false;
    context.blame(
        {Pitfall::input_left_behind, taking.taken_at, reading.event,
         context.line_of(taking.taken_at),
         fmt::format("The program takes {} from the input of {}{}, and leaves {}{}. The read "
                     "callback is called only when more bytes arrive, and none do.",
                     taking.by_lines ? "a line" : "some bytes", context.name(parting.id),
                     context.at(taking.taken_at), left,
                     taking.by_lines ? ", with another whole line" : " without a look"),
         "In the read callback, loop until no whole message is left."});
    return true;
  }

  void judge_socket(const Parting& parting, const Input& input) {
    const DirectionState& reading = parting.whole.read;
    const Measurement* socket = context.measured(parting.descriptor);
    const std::int64_t unread =
        parting.whole.is_pair ? length_of(state.buffers.bufferevent(parting.whole.partner).write)
        : socket              ? socket->unread
                              : 0;
    const StepIndex since =
        std::max({parting.whole.is_pair ? input.offered_at
                                        : context.progress.of(parting.descriptor).filled_at,
                  input.paused_at, input.timed_out_at});
    const bool is_ignored = unread > 0 && context.progress.has_ignored(parting.base, since);
    const std::string waiting =
        fmt::format("{} in {}", bytes_text(unread),
                    parting.whole.is_pair ? "its partner's output" : "its socket");
    if (input.timed_out_at != 0) {
      if (is_ignored && !parting.in_loop) {
        report_timeout(parting, input.timed_out_at, "So it never reads the " + waiting + '.');
      } else if (!parting.is_freed &&
                 context.progress.has_ignored(parting.base, input.timed_out_at)) {
        report_timeout(parting, input.timed_out_at, "Nor does it free the bufferevent.");
      }
    } else if (reading.enabled) {
      if (!reading.has_callback) return judge_unheard(parting, input);
      if (parting.whole.read_suspended && is_ignored && input.taking.taken_at == 0 &&
          !parting.in_loop && sending_.empty())
        report_full(parting, input, waiting);
    } else if (is_ignored && reading.has_callback && !is_fair_pause(parting, input)) {
      const StepIndex shown =
          input.paused_at != 0 ? input.paused_at : context.notes[reading.event].set_at;
      context.blame(
          {Pitfall::read_not_enabled, since, reading.event, context.line_of(shown),
           fmt::format("The read callback of {} is never called for the {}. {}",
                       context.name(parting.id), waiting,
                       input.paused_at != 0
                           ? fmt::format("Reading was disabled{}, and never enabled again.",
                                         context.at(shown))
                           : fmt::format("A bufferevent starts with reading disabled, and this "
                                         "one, made{}, never had it enabled.",
                                         context.at(shown))),
           input.paused_at != 0 ? "Call bufferevent_enable with EV_READ when the pause is over."
                                : "Call bufferevent_enable with EV_READ."});
    }
  }

  // The program was closing the connection, or was stopped in a pause that it would have ended:
  // one like those before it, or one in which some output waits for a slow peer.
  [[nodiscard]] bool is_fair_pause(const Parting& parting, const Input& input) const {
    if (input.paused_at == 0) return false;
    if (parting.in_loop) return true;
    if (context.progress.of(parting.base).ran_dry_at != 0) return false;
    return context.time_since(input.paused_at) <= 2 * input.longest_pause || !sending_.empty() ||
           backed_up_at_ > context.progress.of(parting.base).slept_at;
  }

  // 2.1 would spin instead.
  void report_full(const Parting& parting, const Input& input, const std::string& waiting) {
    context.blame({Pitfall::stall, input.grown_at, parting.whole.read.event,
                   context.line_of(input.limited_at),
                   fmt::format("The input of {} is at the high watermark that was set{}, and the "
                               "read callback has taken nothing. So it never reads the {}.",
                               context.name(parting.id), context.at(input.limited_at), waiting),
                   "Raise the high watermark to the longest message, or take the input in parts."});
  }

  // One that has no callback at all is a sink, which its owner looks into later.
  void judge_unheard(const Parting& parting, const Input& input) {
    const BuffereventState& whole = parting.whole;
    const StepIndex set_at = context.notes[whole.read.event].set_at;
    if (parting.in_loop || length_of(whole.read) == 0 || input.taking.taken_at != 0 ||
        !(whole.has_eventcb || whole.write.has_callback) ||
        !context.progress.has_ignored(parting.base, input.grown_at))
      return;
    context.blame(
        {Pitfall::stall, input.grown_at, whole.read.event, context.line_of(set_at),
         fmt::format("The input of {}, made{}, holds {} that nothing takes. It has no "
                     "read callback.",
                     context.name(parting.id), context.at(set_at),
                     bytes_text(length_of(whole.read))),
         "Give it a read callback. bufferevent_setcb replaces all three callbacks at once."});
  }

  ById<Input> inputs_;
  std::set<ObjectId> sending_;  // the bufferevents that have output
  StepIndex backed_up_at_ = 0;  // the latest step that ended a wait while there were any
};

}  // namespace

std::unique_ptr<Detector> detect_stranded_input(DiagnosisContext& context) {
  return std::make_unique<StrandedInput>(context);
}

}  // namespace loopscope
