// Reading a trace as the window would.
#pragma once

#include "fixture.h"
#include "model/meanings/meaning.h"

namespace loopscope::testing {

// Calls `visit` with the moment after each step.
inline void each_moment(const Trace& trace, const std::function<void(const Moment&)>& visit) {
  State state;
  for (const Record& record : trace.records) {
    apply(trace, record, state);
    visit({trace, record, state});
  }
}

// What a beginner sees with everything folded.
inline Names key_steps(const Trace& trace) {
  Names kinds;
  for (const Record& record : trace.records) {
    if (detail_of(trace, record) == Detail::key) kinds.emplace_back(name_of(record.kind));
  }
  return kinds;
}

// The sentence of the latest step of a kind.
inline std::string said(const Trace& trace, Step kind) {
  std::string text;
  each_moment(trace, [&](const Moment& moment) {
    if (moment.record.kind == kind) text = sentence(moment);
  });
  return text;
}

}  // namespace loopscope::testing
