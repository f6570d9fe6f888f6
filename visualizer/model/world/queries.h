// Questions about the descriptors and the clients, at one step.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/state/state.h"
#include "trace/contents.h"

namespace loopscope {

// The first `limit` of them, in order.
std::vector<int> open_descriptors(const State& state, std::size_t limit = SIZE_MAX);

// The conditions for which any base's back end, or the program's own wait, watches it.
int watched_conditions(const State& state, int descriptor);

const std::string& client_name(const Trace& trace, const State& state, ClientId client);
ClientId client_named(const Trace& trace, const State& state, std::string_view name);

// Bytes that a client sent, or that were typed, in one step.
struct SentBytes {
  StepIndex step = 0;
  std::string_view text;
};

// What the descriptor's unread bytes are, oldest first. Empty unless they are measured, and
// loopscope itself sent them.
std::vector<SentBytes> unread_pieces(const Trace& trace, const State& state, int descriptor);
// The first `most` of those bytes.
std::string unread_text(const Trace& trace, const State& state, int descriptor,
                        std::size_t most = 64);

// What the call of this step returned, or minus errno. Nothing for a step of another sort.
std::optional<std::int64_t> call_result(const Record& record);

// What was observed for this step.
std::span<const Observation> observations_of(const Trace& trace, StepIndex step);

// The call that a step or a thread blocks in: "recv". Traces from before that was recorded give "a
// read".
std::string_view blocking_call_text(const Trace& trace, StepIndex step);
std::string_view blocking_call_text(const ThreadActivity& doing);

// "stdin", "fd 7" or "fd 7 (alice)".
std::string descriptor_text(const Trace& trace, const State& state, int descriptor);

}  // namespace loopscope
