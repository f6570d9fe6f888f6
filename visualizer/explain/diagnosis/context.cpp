#include "explain/diagnosis/context.h"

#include <climits>
#include <utility>

#include "explain/diagnosis/signals.h"
#include "model/buffers/queries.h"
#include "model/meanings/shared/phrases.h"
#include "trace/step_set.h"

namespace loopscope {
namespace {

// These may follow the program's last, when nothing is measured any more.
constexpr StepSet runners_steps{Step::program_ended,    Step::output,
                                Step::output_limit,     Step::client_received,
                                Step::client_saw_close, Step::child_used_base};

// The modern loop re-arms a repeating timer by adding it with an absolute time.
bool is_programs_add(Engine engine, const Record& record) {
  constexpr int absolute = 2;
  if (engine == Engine::modern) return record.kind == Step::add_begins && record.index != absolute;
  return record.kind == Step::watch_refused ||
         (record.kind == Step::flag_set && record.index != flag::active);
}

// The C++ library's templates are compiled into the program, but their lines are not its author's.
bool is_of_cpp_library(const Place& place) {
  return place.function.starts_with("std::") || place.function.starts_with("__gnu_cxx::") ||
         place.function.starts_with("__gthread");
}

}  // namespace

void DiagnosisContext::read_step() {
  const Record& record = trace.records[step_];
  for (const StepHandler& see : before[index_of(record.kind)]) see(record);
  take_notes(record);
  progress.follow(step_);
  apply(trace, record, state_);
  if (!runners_steps.contains(record.kind)) programs_survey_ = state_.world.survey;
  for (const StepHandler& see : after[index_of(record.kind)]) see(record);
  ++step_;
}

void DiagnosisContext::take_notes(const Record& record) {
  if (is_programs_add(trace.engine, record)) notes[record.event()].added_at = step_;
  switch (record.kind) {
    case Step::event_set:
      notes[record.event()].set_at = step_;
      notes[record.event()].added_at = 0;
      break;
    case Step::activated: notes[record.event()].activated_at = step_; break;
    case Step::deadline_set:
    case Step::add_deadline_common:
      notes[record.event()].delay =
          time_in(record) - state_.base(record.base).now.value_or(Micros{});
      break;
    case Step::forked: forked_at = step_; break;
    default: break;
  }
}

std::string DiagnosisContext::name(ObjectId id) const {
  const Identity& object = trace.identity(id, state_.step());
  return (object.name == object.kind ? "the " : "") + object_text(object);
}

bool DiagnosisContext::is_programs(EventId id) const {
  return (state_.event(id).ev_flags & (flag::init | flag::internal)) == flag::init;
}

bool DiagnosisContext::is_added(EventId id) const {
  constexpr int linked = flag::inserted | flag::timeout | flag::active | flag::active_later;
  return is_programs(id) && (state_.event(id).ev_flags & linked) != 0;
}

RunningCallback DiagnosisContext::running_callback(ThreadId thread) const {
  if (index_of(thread) >= state_.threads.size()) return {};
  const std::vector<RunningCallback>& calls = state_.threads[index_of(thread)].callbacks;
  return calls.empty() ? RunningCallback{} : calls.back();
}

std::vector<EventId> DiagnosisContext::watchers(BaseId id, int descriptor) const {
  const BaseState& base = state_.base(id);
  const auto slot = static_cast<std::size_t>(descriptor);
  std::vector<EventId> found;
  if (slot < base.modern.io.size()) {
    constexpr std::size_t enough = 16;
    found = state_.members(base.modern.io[slot].events, Chain::watchers, enough);
  } else if (slot < base.descriptors.size()) {
    found = {base.descriptors[slot].reader, base.descriptors[slot].writer};
  }
  std::erase_if(found, [this](EventId event) { return !is_programs(event); });
  return found;
}

bool DiagnosisContext::asks_to_stop(const Record& record) const {
  return record.kind == Step::break_requested ||
         (record.kind == Step::event_set && trace.subject(record).name.starts_with("loopexit"));
}

const Measurement* DiagnosisContext::measured(int descriptor) const {
  const OpenDescriptor& known = state_.world.descriptor(descriptor);
  return known.open && known.survey >= programs_survey_ ? &known.latest
                                                        : state_.measured(descriptor);
}

bool DiagnosisContext::had_its_chance() const {
  const std::optional<Ending>& ending = trace.ending;
  return ending && ending->is_death() && ending->kind != Ending::Kind::step_limit &&
         !is_crash(*ending) && !is_signal(*ending, linux_signal::pipe) &&
         !trace.gaps.contains(Gap::childs_loop) && !trace.gaps.contains(Gap::after_exec);
}

std::optional<SourceLine> DiagnosisContext::line_of(StepIndex step) const {
  const Record& record = trace.records[step];
  return record.kind == Step::callback ? program_line(trace, record) : line_of(record.place);
}

std::optional<SourceLine> DiagnosisContext::line_of(PlaceId id) const {
  for (; id != PlaceId::none; id = trace.place(id).caller) {
    const Place& place = trace.place(id);
    if (place.in_program && place.file != FileId::none && !is_of_cpp_library(place))
      return SourceLine{place.file, place.line};
  }
  return std::nullopt;
}

std::string DiagnosisContext::at(const std::optional<SourceLine>& line) const {
  return line ? " at " + line_text(trace, line) : "";
}

std::string DiagnosisContext::at(StepIndex step) const {
  return at(line_of(step));
}

bool DiagnosisContext::has_found(Pitfall pitfall) const {
  const auto first = reported_.lower_bound({pitfall, FileId::none, INT_MIN, {}});
  return first != reported_.end() && std::get<Pitfall>(*first) == pitfall;
}

// Without a line, events with one callback are taken to share one mistake.
void DiagnosisContext::report(Finding finding) {
  reported_at_ = step_;
  extend_reach(reach_of(finding.pitfall));
  const SourceLine line = finding.line.value_or(SourceLine{});
  const std::string callback = finding.line ? "" : identity(finding.event).callback;
  if (!reported_.emplace(finding.pitfall, line.file, line.line, callback).second) return;
  finding.certain_at = step_;
  if (finding.event_name.empty()) finding.event_name = name(finding.event);
  findings_.push_back(std::move(finding));
}

void DiagnosisContext::blame(Finding finding) {
  reported_at_ = step_;
  if (!std::exchange(notes[finding.event].blamed, true)) report(std::move(finding));
}

}  // namespace loopscope
