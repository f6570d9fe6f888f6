// What each kind of step means: how it changes the state, and how to say it. The tables are in
// meanings/, one file a topic. A change only stores what the record states; it never works out
// what a reactor would do.
#pragma once

#include <span>
#include <string>

#include "model/state/state.h"
#include "trace/contents.h"

namespace loopscope {

// The part of the picture that a step is about, which the window lights.
enum class Topic : std::uint8_t {
  program,
  output,
  base,
  loop,
  heap,
  queues,
  flags,
  descriptors,
  signals,
  common_timeouts,
  threads,
  buffers,
};

// How much a step matters to a beginner. All but `key` can be folded away.
enum class Detail : std::uint8_t { key, sift, setup, bookkeeping };

// A record about to be applied. `event` and `base` are its subjects' entries in `state`.
struct Change {
  const Trace& trace;
  const Record& record;
  State& state;
  EventState& event;
  BaseState& base;
};

// A record and the state just after it.
struct Moment {
  const Trace& trace;
  const Record& record;
  const State& state;

  [[nodiscard]] const EventState& event() const { return state.event(record.event()); }
  [[nodiscard]] const BaseState& base() const { return state.base(record.base); }
  [[nodiscard]] const std::string& name() const { return trace.subject(record).name; }
  // The name that it was called by.
  [[nodiscard]] const std::string& name(const RunningCallback& call) const {
    return trace.identity(call.event, call.entered).name;
  }
  [[nodiscard]] const std::string& name(EventId id) const {
    return trace.identity(id, state.step()).name;
  }
};

struct Meaning {
  Step kind;
  Topic topic;
  Detail detail;
  void (*apply)(const Change&);  // null for a decision that changes nothing
  std::string (*say)(const Moment&);
  // For a key step that is sometimes only bookkeeping: whether it is this time.
  bool (*routine)(const Trace&, const Record&) = nullptr;
};

const Meaning& meaning_of(Step kind);

// How much this particular step matters.
Detail detail_of(const Trace& trace, const Record& record);

void apply(const Trace& trace, const Record& record, State& state);

// What happened and why, with the actual names and numbers.
std::string sentence(const Moment& moment);

// The entry at `index`, after growing the table to hold it. A trace is not trusted: an index that
// no reactor could have gives a spare entry, which nothing reads.
template <typename Entry>
Entry& entry_at(std::vector<Entry>& table, std::int64_t index, std::int64_t limit = 1 << 22) {
  thread_local Entry spare;
  if (index < 0 || index >= limit) return spare = Entry{};
  const auto position = static_cast<std::size_t>(index);
  if (position >= table.size()) table.resize(position + 1);
  return table[position];
}

}  // namespace loopscope
