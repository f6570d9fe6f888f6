// Who calls whom, read from the call stacks of a run's steps.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "trace/contents.h"

namespace loopscope {

inline constexpr std::string_view engine_party = "libevent";
inline constexpr std::string_view kernel_party = "kernel";
inline constexpr std::string_view unknown_party = "unknown";  // calls that the stack lacks

// A party is a class, a function outside any class, the engine or the kernel.
struct PartyFunction {
  std::string party;
  std::string function;

  bool operator==(const PartyFunction&) const = default;
};

struct SeenCall {
  StepIndex step = 0;  // the first that was taken inside it
  // The calls in progress, outermost first, ending with this one. Empty for an outside action.
  std::vector<PartyFunction> stack;
  std::string words;  // "register_handler", "accept = 5", "alice connects"
  bool returned = false;
};

// The stack of a step. The engine's own calls count as one, and the C++ library's as none.
std::vector<PartyFunction> parties_at(const Trace& trace, StepIndex step);

// The calls that the thread of step `last` makes from step `first` to it, oldest first. A call is
// known only if a step was taken inside it.
std::vector<SeenCall> calls_between(const Trace& trace, StepIndex first, StepIndex last);

}  // namespace loopscope
