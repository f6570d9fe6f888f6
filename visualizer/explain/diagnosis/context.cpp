#include "explain/diagnosis/context.h"

#include <utility>

#include "model/meanings/meaning.h"

namespace loopscope {
namespace {

// The modern loop re-arms a repeating timer by adding it with an absolute time.
bool is_programs_add(Engine engine, const Record& record) {
  constexpr int absolute = 2;
  if (engine == Engine::modern) return record.kind == Step::add_begins && record.index != absolute;
  return record.kind == Step::watch_refused ||
         (record.kind == Step::flag_set && record.index != flag::active);
}

}  // namespace

void DiagnosisContext::move_on() {
  const Record& record = trace.records[step_];
  if (record.kind == Step::event_set) {
    notes[record.event()].set_at = step_;
    notes[record.event()].added_at = 0;
  } else if (is_programs_add(trace.engine, record)) {
    notes[record.event()].added_at = step_;
  }
  apply(trace, record, state_);
  ++step_;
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

// A line of the C++ library's templates is compiled into the program, but is not its author's.
std::optional<SourceLine> DiagnosisContext::line_of(StepIndex step) const {
  const Record& record = trace.records[step];
  const std::string& function = trace.place(record.place).function;
  if (function.starts_with("std::") || function.starts_with("__gnu_cxx::")) return std::nullopt;
  return program_line(trace, record);
}

std::string DiagnosisContext::at(StepIndex step) const {
  const std::optional<SourceLine> line = line_of(step);
  return line ? " at " + line_text(trace, line) : "";
}

// Without a line, events with one callback are taken to share one mistake.
void DiagnosisContext::report(Finding finding) {
  const SourceLine line = finding.line.value_or(SourceLine{});
  const std::string callback = finding.line ? "" : identity(finding.event).callback;
  if (!reported_.emplace(finding.pitfall, line.file, line.line, callback).second) return;
  finding.certain_at = step_;
  if (finding.event_name.empty()) finding.event_name = name(finding.event);
  findings_.push_back(std::move(finding));
}

void DiagnosisContext::blame(Finding finding) {
  if (!std::exchange(notes[finding.event].blamed, true)) report(std::move(finding));
}

}  // namespace loopscope
