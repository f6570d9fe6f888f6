// What the threads are doing, and whom they wait for.
#pragma once

#include <string>

#include "explain/diagnosis/context.h"

namespace loopscope {

std::string_view wait_text(Blocker blocker);  // "waits for a lock"
std::string capitalised(std::string text);

// "a, b and c", or "a, b and 7 more" if there are `total` in all.
std::string listed(const std::vector<std::string>& items, std::size_t total = 0);

// The step that entered the program's innermost callback on a thread, or 0.
StepIndex callback_of(const DiagnosisContext& context, ThreadId thread);
// ", in the callback of tick", or empty.
std::string in_callback_text(const DiagnosisContext& context, ThreadId thread);

// The one thread that can end this one's wait, if the trace says.
std::optional<ThreadId> awaited_by(const DiagnosisContext& context, ThreadId thread);
// Whether it waits inside the library, for a base's lock or for a callback to return.
bool waits_in_library(const DiagnosisContext& context, ThreadId thread);

// "Thread 1 waits for a lock that the main thread holds at a.c:9, in the callback of tick."
std::string doing_text(const DiagnosisContext& context, ThreadId thread);
// That for the first few threads that are alive.
std::string threads_text(const DiagnosisContext& context);

}  // namespace loopscope
