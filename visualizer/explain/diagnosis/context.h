// What all detectors know, and where they report.
#pragma once

#include <set>
#include <tuple>

#include "explain/diagnosis/finding.h"
#include "model/state/state.h"
#include "trace/bits.h"

namespace loopscope {

// A table by id, which grows as ids appear. A reference lasts until the next look-up.
template <typename Entry>
class ById {
 public:
  Entry& operator[](auto id) {
    if (index_of(id) >= entries_.size()) entries_.resize(index_of(id) + 1);
    return entries_[index_of(id)];
  }

 private:
  std::vector<Entry> entries_;
};

// Steps, of which 0 is the program's start and so stands for never.
struct EventNotes {
  StepIndex set_at = 0;
  StepIndex added_at = 0;  // by the program, since then; the add may have failed
  bool blamed = false;     // whatever else goes wrong with it follows from that
};

class DiagnosisContext {
 public:
  explicit DiagnosisContext(const Trace& a_trace) : trace(a_trace) {}

  const Trace& trace;
  ById<EventNotes> notes;
  ById<std::uint8_t> base_is_blamed;  // by BaseId: a finding explains why it has lost events

  // The step being read, and the state just before it.
  [[nodiscard]] StepIndex step() const { return step_; }
  [[nodiscard]] const State& state() const { return state_; }
  void move_on();

  [[nodiscard]] const Identity& identity(EventId id) const {
    return trace.identity(id, state_.step());
  }
  [[nodiscard]] const std::string& name(EventId id) const { return identity(id).name; }
  [[nodiscard]] bool modern() const { return trace.engine == Engine::modern; }
  [[nodiscard]] bool is_programs(EventId id) const;  // and not the library's own
  // Whether a bufferevent or a listener adds and deletes it for the program.
  [[nodiscard]] bool is_part(EventId id) const { return identity(id).owner != Thing{}; }
  [[nodiscard]] bool is_added(EventId id) const;                          // its base points at it
  [[nodiscard]] RunningCallback running_callback(ThreadId thread) const;  // no event if none
  // The program's events that watch a descriptor.
  [[nodiscard]] std::vector<EventId> watchers(BaseId base, int descriptor) const;

  [[nodiscard]] std::optional<SourceLine> line_of(StepIndex step) const;
  [[nodiscard]] std::string at(StepIndex step) const;  // " at server.c:42", or empty

  // One line's mistake is reported once, however many events it befalls.
  void report(Finding finding);
  // The same, unless its event is blamed already. From now on it is.
  void blame(Finding finding);
  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

 private:
  State state_;
  StepIndex step_ = 0;
  std::vector<Finding> findings_;
  std::set<std::tuple<Pitfall, FileId, int, std::string>> reported_;
};

}  // namespace loopscope
