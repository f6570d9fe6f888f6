// Which thread a blocked thread waits for, so that a deadlock is a fact of the trace.
#pragma once

#include <pthread.h>

#include <cstdint>

namespace loopscope::probe {

// At most one is set, and neither for a wait that has a time limit.
struct Awaited {
  const pthread_mutex_t* mutex = nullptr;
  pthread_t thread{};
};

// By these a mutex's owner, and a thread that is joined, are known.
void note_own_names();
void note_handle(std::uint16_t thread, pthread_t handle);

// Call it just before the step that blocks.
void begin_awaiting(Awaited awaited);
void end_awaiting();

// A mutex may change hands while a thread waits for it, so every step that blocks tells of that.
void tell_of_holders();

}  // namespace loopscope::probe
