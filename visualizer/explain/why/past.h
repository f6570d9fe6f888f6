// Looks back through a trace for the links of one event's chain.
#pragma once

#include <initializer_list>

#include "explain/why/why.h"

namespace loopscope {

class Past {
 public:
  using Kinds = std::initializer_list<Step>;
  using Found = std::optional<StepIndex>;

  // It is named as at `step`.
  Past(const Replay& replay, EventId id, StepIndex step)
      : trace(replay.trace()), event(id), name(trace.identity(id, step).name), replay_(replay) {}

  const Trace& trace;
  const EventId event;
  const std::string& name;

  [[nodiscard]] const Record& operator[](StepIndex step) const { return trace.records[step]; }

  // The latest step before `end`, and not before `start`, that passes the test.
  [[nodiscard]] Found last(StepIndex end, const auto& test, StepIndex start = 0) const {
    while (end-- > start) {
      if (test(trace.records[end])) return end;
    }
    return std::nullopt;
  }
  // The same, for this event's own steps.
  [[nodiscard]] Found last_own(StepIndex end, Kinds kinds, StepIndex start = 0) const;
  [[nodiscard]] Found last_flag_change(StepIndex end, Step kind, int bits) const;

  // Whether the loop took this step by itself, and not in a call that the program made.
  [[nodiscard]] bool by_loop(const Record& record) const { return is_by_loop(trace, record); }
  // "main called event_add", of a step that was not the loop's.
  [[nodiscard]] std::string call_text(StepIndex step) const;
  // A link at this step, with the program's line if the step was the program's doing.
  [[nodiscard]] Reason reason(std::string title, std::string text, StepIndex step) const;
  // As time since the program started.
  [[nodiscard]] std::optional<Micros> deadline_before(StepIndex end) const;

  // How it came to be pending, as things stood before `end`.
  void add_deadline_links(std::vector<Reason>& chain, StepIndex end) const;
  void add_watch_links(std::vector<Reason>& chain, StepIndex end) const;
  // Those links and the cause of an `activated` step, and then that step.
  void add_activation_links(std::vector<Reason>& chain, StepIndex activation) const;

 private:
  void add_cause_links(std::vector<Reason>& chain, StepIndex activation) const;
  void add_ready_links(std::vector<Reason>& chain, StepIndex ready) const;
  void add_signal_links(std::vector<Reason>& chain, StepIndex noticed) const;
  [[nodiscard]] Reason due_link(StepIndex due) const;
  [[nodiscard]] Reason activator_link(StepIndex step, std::string_view outcome) const;
  [[nodiscard]] Found callback_around(StepIndex step) const;

  const Replay& replay_;
};

bool is_one_of(const Record& record, Past::Kinds kinds);

// Names another event in a link, or only counts it if there are many.
void mention(Reason& reason, EventId event, Past::Found step = {});

}  // namespace loopscope
