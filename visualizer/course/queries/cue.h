// A cue points at a step by what happens in it: "second time `retry` becomes active".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/text/phrase.h"
#include "trace/contents.h"

namespace loopscope {

// Describes steps. What is left empty matches any.
struct Pattern {
  std::vector<Step> kinds;
  std::string event;     // its name, or its callback's
  std::string function;  // anywhere on the call stack
  std::string printed;   // part of the output
  std::string client;    // its name
  std::optional<Action::Kind> action;
  std::string error;      // of a call, by name
  bool is_short = false;  // the call moved some bytes, and fewer than it was asked to
  std::optional<std::int64_t> value;
  std::optional<std::int64_t> index;
  std::optional<std::int64_t> thread;
  std::optional<Micros> not_before;

  [[nodiscard]] bool matches(const Trace& trace, const Record& record) const;
};

struct Cue {
  struct Leg {
    Pattern pattern;
    int count = 1;
  };
  std::vector<Leg> legs;    // each counted from the one before; none: the same step again
  bool from_start = false;  // the first leg is counted from the start of the run
  std::string text;         // as written
  int line = 0;
};

Cue parse_cue(Line line);
Pattern parse_pattern(Phrase& phrase);

// Looks for a cue's step in a trace that may still be growing. Each record is read once.
class CueSearch {
 public:
  // `previous` is the step that "next" counts from; none for the start of the run.
  CueSearch(Cue cue, std::optional<StepIndex> previous);

  std::optional<StepIndex> find(const Trace& trace);
  // Why nothing has been found, for the lesson's author.
  [[nodiscard]] std::string shortfall(const Trace& trace) const;

 private:
  Cue cue_;
  StepIndex previous_;
  StepIndex next_;
  std::size_t leg_ = 0;
  int seen_ = 0;
};

// The first event with this name, or `none`.
EventId event_named(const Trace& trace, std::string_view name);
// A complaint if no event has this name or callback.
std::optional<std::string> unknown_event(const Trace& trace, std::string_view name);

}  // namespace loopscope
