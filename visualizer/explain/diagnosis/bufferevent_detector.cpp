#include "explain/diagnosis/bufferevent_detector.h"

namespace loopscope {

BuffereventDetector::BuffereventDetector(DiagnosisContext& shared) : Detector(shared) {
  on({Step::free_requested},
     [this](const Record& record) { part_with(record.subject.object(), true); });
  on({Step::program_ended}, [this](const Record&) {
    if (!context.had_its_chance()) return;
    for (std::size_t id = 1; id < state.buffers.bufferevents.size(); ++id)
      part_with(ObjectId(id), false);
  });
}

void BuffereventDetector::part_with(ObjectId id, bool is_freed) {
  const BuffereventState& whole = state.buffers.bufferevent(id);
  const EventState& reader = state.event(whole.read.event);
  if (whole.life != Life::alive || whole.free_requested || context.reaches(Reach::corrupts) ||
      context.base_is_blamed[reader.ev_base] || context.notes[whole.read.event].blamed ||
      context.notes[whole.write.event].blamed)
    return;
  judge({id, whole, reader.ev_base, reader.ev_fd, is_freed,
         is_freed && state.base(reader.ev_base).loop.depth > 0});
}

ObjectId BuffereventDetector::owner_of_buffer(const Record& record,
                                              DirectionState BuffereventState::* direction) const {
  const ObjectId buffer = record.subject.object();
  const ObjectId owner = state.buffers.buffer(buffer).parent;
  return (state.buffers.bufferevent(owner).*direction).buffer == buffer ? owner : ObjectId::none;
}

void BuffereventDetector::report_timeout(const Parting& parting, StepIndex timeout,
                                         std::string_view harm) {
  const bool reads = (context.record(timeout).index & happening::reading) != 0;
  // The event callback, if there is one, is called within a few steps.
  std::optional<SourceLine> line = context.line_of(context.notes[parting.whole.read.event].set_at);
  for (StepIndex step = timeout; step < std::min(context.step(), timeout + 200); ++step) {
    const Record& call = context.record(step);
    if (call.kind != Step::callback || call.subject != Thing(parting.id)) continue;
    line = context.line_of(step);
    break;
  }
  context.blame(
      {Pitfall::timeout_disables, timeout, (reads ? parting.whole.read : parting.whole.write).event,
       line,
       fmt::format(
           "A timeout switches {} off for {}. The program{} does not switch it on again. {}",
           reads ? "reading" : "writing", context.name(parting.id), context.at(line), harm),
       fmt::format("After BEV_EVENT_TIMEOUT, call bufferevent_enable with {} to go on, or free the "
                   "bufferevent.",
                   reads ? "EV_READ" : "EV_WRITE")});
}

}  // namespace loopscope
