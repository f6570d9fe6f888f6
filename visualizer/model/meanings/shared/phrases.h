// What the tables of meanings have in common.
#pragma once

#include <fmt/format.h>

#include "model/meanings/tables.h"
#include "trace/bits.h"
#include "trace/call_stack.h"
#include "trace/words.h"

namespace loopscope {

inline Cause cause_of(const Moment& moment) {
  return cause_of(moment.trace, moment.record);
}

// For Meaning::routine: the step only tidies up after one that has told the story.
bool is_tidying(const Trace& trace, const Record& record);

// A record's value as a time, small enough to add to another.
Micros time_in(const Record& record);

// A reading of the base's clock as "300 ms", counted from the program's start.
std::string at_text(const Moment& moment, Micros reading);

// An event and its deadline, as "tick (300 ms)".
std::string timer_text(const Moment& moment, EventId id);

// A record's value as an errno, a set of conditions or a back end.
inline std::string error_text(const Moment& moment) {
  return moment.trace.error_text(moment.record.value);
}
std::string conditions_in(const Record& record);
std::string_view method_in(const Record& record);

// The index of a step that abandons something: "an exception leaves it".
std::string_view departure_text(const Record& record);

// "reading", "writing" or "reading and writing".
std::string_view directions_text(std::int64_t conditions);

// The entries for the descriptor or signal in a record's index.
DescriptorState& descriptor_in(const Change& change);
SignalState& signal_in(const Change& change);
const SignalState& signal_in(const Moment& moment);

}  // namespace loopscope
