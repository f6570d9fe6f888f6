// What a program does, as read from its steps: when it keeps the loop waiting, who called what.
#pragma once

#include "course/exercise/expectation.h"

namespace loopscope {

using StepList = std::vector<StepIndex>;

// Whose wait is the loop's: an engine's, or the program's own call of epoll, poll or select.
enum class LoopOwner : std::uint8_t { engine, program };

// The steps after which time passes while no loop is waiting: a sleep, a blocked call or a spin.
StepList hold_ups(const Trace& trace, LoopOwner owner);
// The ends of the waits that lasted until their time limit.
StepList timer_wake_ups(const Trace& trace, LoopOwner owner);
// Where a thread changes an event of a base that has no lock, while another runs its loop.
StepList unlocked_changes(const Trace& trace);
// Where a back end begins to watch a descriptor for the program, and not for its edges.
StepList level_watches(const Trace& trace);

// The last step, up to this one, that the program took by itself: often a wait.
StepIndex last_deed(const Trace& trace, StepIndex step);

StepList calls_of(const Trace& trace, std::string_view function);
// What may stand for a function that has been renamed: the steps of each function that prints the
// text, and the callbacks that they are in or, if there is none and `any_callback` is set, the
// calls of each callback.
std::vector<StepList> stand_ins(const Trace& trace, std::string_view printed, bool any_callback);

// The step that entered the program's innermost callback in progress, on the same thread.
std::optional<StepIndex> enclosing_callback(const Trace& trace, StepIndex step);
// Whether the loop made that call because the event's time had come, or for a signal.
bool is_call_of_timer(const Trace& trace, StepIndex call);
bool is_call_of_signal(const Trace& trace, StepIndex call);

}  // namespace loopscope
