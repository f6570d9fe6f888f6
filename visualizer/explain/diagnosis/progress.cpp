#include "explain/diagnosis/progress.h"

#include <algorithm>

namespace loopscope {

void RunProgress::follow(StepIndex step) {
  step_ = step;
  const Record& record = trace_.records[step];
  const std::vector<Observation>& observed = trace_.observations;
  for (std::size_t at = state_.world.observations;
       at < observed.size() && observed[at].step <= step; ++at) {
    observe(observed[at]);
  }

  switch (record.kind) {
    // These are the runner's steps.
    case Step::program_ended:
    case Step::outside_action:
    case Step::client_received:
    case Step::client_saw_close:
    case Step::turns_abandoned: return;
    case Step::io_read:
    case Step::io_write:
    case Step::io_accept: note_call(IoCall::unpacked(record.value), record.index); break;
    case Step::listener_accepted:
    case Step::buffer_grew:
    case Step::buffer_shrank: stepping_thread().moved_at = step; break;
    case Step::output: note_output(record); break;
    case Step::sleep_begins:
    case Step::poll_blocks:
      if (record.value != 0) stepping_thread().rested_at = step;
      break;
    case Step::read_blocks:
    case Step::write_blocks:
    case Step::accept_blocks:
    case Step::thread_blocks:
    case Step::callback_awaited: stepping_thread().rested_at = step; break;
    case Step::loop_entered:
      loops_[record.base].entered_at = step;
      loops_[record.base].ran_dry_at = 0;
      break;
    case Step::no_events_remain: loops_[record.base].ran_dry_at = step; break;
    case Step::wait_begins:
      if (record.value == 0) break;
      loops_[record.base].slept_at = step;
      loops_[record.base].woke_at = 0;
      break;
    case Step::wait_ended:
    case Step::wait_timed_out:
    case Step::wait_interrupted:
    case Step::wait_failed: note_wait_over(record); break;
    case Step::timerfd_fired: stepping_thread().rested_at = step; break;
    default: break;
  }
  stepping_thread().latest = step;
}

bool RunProgress::has_ignored(BaseId base, StepIndex since) const {
  constexpr Micros good_while = std::chrono::milliseconds(50);
  const LoopProgress& loop = loops_[base];
  if (loop.ran_dry_at > since) return true;
  if (loop.slept_at == 0 || loop.slept_at < since) return false;
  // `step_` is the one before the step that is being judged.
  const Record& now = trace_.records[std::min(step_ + 1, trace_.records.size() - 1)];
  const bool sleeps_for_ever = loop.woke_at == 0 && trace_.records[loop.slept_at].value < 0 &&
                               now.kind == Step::program_ended && now.value != 0;
  const Micros until = loop.woke_at != 0 ? trace_.records[loop.woke_at].time() : now.time();
  return sleeps_for_ever || until - trace_.records[since].time() >= good_while;
}

void RunProgress::note_call(IoCall call, int descriptor) {
  const bool accepts = call.function == IoFunction::accept;
  if (call.result < (accepts ? 0 : 1) || call.function == IoFunction::peek) return;
  stepping_thread().moved_at = step_;
  if (accepts || call.function < IoFunction::write)
    descriptors_[slot_of(descriptor)].taken_at = step_;
}

void RunProgress::note_wait_over(const Record& record) {
  LoopProgress& loop = loops_[record.base];
  if (loop.slept_at == 0 || loop.woke_at != 0) return;
  loop.woke_at = step_;
  stepping_thread().waited += record.time() - trace_.records[loop.slept_at].time();
  if (record.kind == Step::wait_timed_out) stepping_thread().rested_at = step_;
}

void RunProgress::note_output(const Record& record) {
  ThreadProgress& thread = stepping_thread();
  const auto text_of = [&](const Record& output) -> const std::string& {
    return trace_.texts[index_of(output.value)];
  };
  if (thread.printed_at == 0 || text_of(trace_.records[thread.printed_at]) != text_of(record))
    thread.moved_at = step_;
  thread.printed_at = step_;
}

// Measuring also shows what stdio, a child or a raw system call has taken.
void RunProgress::observe(const Observation& seen) {
  if (seen.kind == Observed::call) note_call(IoCall::unpacked(seen.first), seen.descriptor);
  if (seen.kind == Observed::working) stepping_thread().worked_at = step_;
  if (seen.kind == Observed::raised) raised_ = seen;
  if (seen.kind == Observed::opened) descriptors_[slot_of(seen.descriptor)] = {};
  if (seen.kind != Observed::levels) return;
  DescriptorProgress& descriptor = descriptors_[slot_of(seen.descriptor)];
  const bool readable = (seen.bits & kernel_bit::readable) != 0;
  const std::int64_t waiting = seen.first >= 0 ? seen.first : readable ? 1 : 0;
  if (waiting < descriptor.waiting) descriptor.taken_at = stepping_thread().moved_at = step_;
  if (waiting > descriptor.waiting) descriptor.grown_at = step_;
  if (waiting > 0 && descriptor.waiting == 0) descriptor.filled_at = step_;
  descriptor.waiting = waiting;
}

}  // namespace loopscope
