// What all detectors know, and where they report.
#pragma once

#include <array>
#include <functional>
#include <set>
#include <tuple>

#include "explain/diagnosis/finding.h"
#include "explain/diagnosis/progress.h"
#include "model/state/state.h"
#include "trace/bits.h"

namespace loopscope {

// Steps, of which 0 is the program's start and so stands for never.
struct EventNotes {
  StepIndex set_at = 0;
  StepIndex added_at = 0;  // by the program, since then; the add may have failed
  StepIndex activated_at = 0;
  Micros delay{};       // of its latest timeout
  bool blamed = false;  // whatever else goes wrong with it follows from that
};

using StepHandler = std::function<void(const Record&)>;

class DiagnosisContext {
  State state_;  // before `progress`, which refers to it

 public:
  explicit DiagnosisContext(const Trace& a_trace) : trace(a_trace), progress(a_trace, state_) {}

  const Trace& trace;
  ById<EventNotes> notes;
  ById<std::uint8_t> base_is_blamed;  // by BaseId: a finding explains why it has lost events
  ById<std::uint8_t> base_was_empty;  // by BaseId: loop-empty says why its loop has ended
  RunProgress progress;
  StepIndex forked_at = 0;  // the latest fork

  // By kind of step: who is shown it before it is applied, and who after.
  std::array<std::vector<StepHandler>, step_names.size()> before;
  std::array<std::vector<StepHandler>, step_names.size()> after;

  // The step being read, and the state just before it.
  [[nodiscard]] StepIndex step() const { return step_; }
  [[nodiscard]] const State& state() const { return state_; }
  void read_step();

  [[nodiscard]] const Record& record(StepIndex step) const { return trace.records[step]; }
  [[nodiscard]] Micros time_since(StepIndex step) const {
    return record(step_).time() - record(step).time();
  }

  [[nodiscard]] const Identity& identity(EventId id) const {
    return trace.identity(id, state_.step());
  }
  [[nodiscard]] const std::string& name(EventId id) const { return identity(id).name; }
  [[nodiscard]] std::string name(ObjectId id) const;  // "bufferevent on_read"
  [[nodiscard]] bool modern() const { return trace.engine == Engine::modern; }
  // And not the library's own. Those are marked only after they are set up, so ask when judging.
  [[nodiscard]] bool is_programs(EventId id) const;
  // Whether a bufferevent or a listener adds and deletes it for the program.
  [[nodiscard]] bool is_part(EventId id) const { return identity(id).owner != Thing{}; }
  [[nodiscard]] bool is_added(EventId id) const;                          // its base points at it
  [[nodiscard]] RunningCallback running_callback(ThreadId thread) const;  // no event if none
  // The program's events that watch a descriptor.
  [[nodiscard]] std::vector<EventId> watchers(BaseId base, int descriptor) const;
  // Whether the step is a call of loopbreak or loopexit.
  [[nodiscard]] bool asks_to_stop(const Record& record) const;
  // What the kernel held when the program last ran. Null if that is not known.
  [[nodiscard]] const Measurement* measured(int descriptor) const;
  // Whether the run is over, with all its loops seen, and the program was not cut down in mid-work.
  [[nodiscard]] bool had_its_chance() const;

  // The innermost line that the program's author wrote.
  [[nodiscard]] std::optional<SourceLine> line_of(StepIndex step) const;
  [[nodiscard]] std::optional<SourceLine> line_of(PlaceId place) const;
  [[nodiscard]] std::string at(const std::optional<SourceLine>& line) const;
  [[nodiscard]] std::string at(StepIndex step) const;  // " at server.c:42", or empty

  // One line's mistake is reported once, however many events it befalls.
  void report(Finding finding);
  // The same, unless its event is blamed already. From now on it is.
  void blame(Finding finding);
  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }
  [[nodiscard]] bool has_found(Pitfall pitfall) const;
  [[nodiscard]] StepIndex reported_at() const { return reported_at_; }  // or a repeat was dropped
  // Whether a finding so far may account for what goes wrong from now on.
  [[nodiscard]] bool reaches(Reach reach) const { return reach_ >= reach; }
  void extend_reach(Reach reach) { reach_ = std::max(reach_, reach); }

 private:
  void take_notes(const Record& record);

  StepIndex step_ = 0;
  StepIndex reported_at_ = 0;
  std::uint32_t programs_survey_ = 1;  // as of its own latest step
  Reach reach_ = Reach::local;
  std::vector<Finding> findings_;
  std::set<std::tuple<Pitfall, FileId, int, std::string>> reported_;
};

}  // namespace loopscope
