// Threads, and the ways in which they wait for each other.
#include <sched.h>
#include <semaphore.h>

#include <algorithm>
#include <cstdlib>

#include "probe/attach.h"
#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/turns.h"
#include "probe/waiting.h"

// Asked for by name alone, an older libc gives these in their form of 2002.
#define NEXT_CONDITION(name) NEXT_VERSION(name, "GLIBC_2.3.2")

namespace loopscope::probe {
namespace {

struct Launch {
  void* (*function)(void*);
  void* argument;
  Strand* strand;
  std::uint16_t id;
};

void* run_thread(void* held) {
  const Launch launch = *static_cast<Launch*>(held);
  self.id = launch.id;
  begin_thread(launch.strand);
  NEXT(free)(held);
  return launch.function(launch.argument);
}

// `attempt` gives EBUSY or EAGAIN for as long as the call would block. Returns an errno, or 0.
int acquire(auto attempt, Time deadline = never, OnSignal on_signal = OnSignal::carry_on) {
  int error = 0;
  const auto settled = [&] {
    error = attempt();
    return error != EBUSY && error != EAGAIN;
  };
  if (settled()) return error;
  switch (wait_for({.attempt = Attempt(settled), .deadline = deadline, .on_signal = on_signal})) {
    case Woke::timed_out: return ETIMEDOUT;
    case Woke::interrupted: return EINTR;
    default: return error;
  }
}

int lock(pthread_mutex_t* mutex) {
  // Unlike trylock, this tells a thread that it holds an error-checking mutex itself.
  return acquire([mutex] {
    const timespec long_ago{};
    const int error = pthread_mutex_timedlock(mutex, &long_ago);
    return error == ETIMEDOUT ? EBUSY : error;
  });
}

int await_condition(pthread_cond_t* condition, pthread_mutex_t* mutex, Time deadline) {
  if (const int error = pthread_mutex_unlock(mutex)) return error;
  join_queue(condition);
  const int error = acquire([] { return is_queued() && taking_turns() ? EBUSY : 0; }, deadline);
  leave_queue();
  lock(mutex);
  return error;
}

timespec system_reading_at(Time deadline) {
  constexpr Time day = 86'400 * million;
  return to_timespec(system_time(CLOCK_MONOTONIC) + std::clamp<Time>(deadline - now(), 0, day));
}

// If the program was paused meanwhile, the system's clock gets there first. That looks to the
// caller like a spurious wake-up, which it has to expect anyway.
int await_condition_until(pthread_cond_t* condition, pthread_mutex_t* mutex, Time deadline) {
  if (taking_turns()) return await_condition(condition, mutex, deadline);
  const timespec for_reading = system_reading_at(deadline);
  const int error = NEXT(pthread_cond_clockwait)(condition, mutex, CLOCK_MONOTONIC, &for_reading);
  return error == ETIMEDOUT && now() < deadline ? 0 : error;
}

// A condition does not tell which clock it uses, but the two clocks are decades apart.
clockid_t clock_of(const timespec& for_reading) {
  const Time between = origin_of(CLOCK_REALTIME) / 2 + origin_of(CLOCK_MONOTONIC) / 2;
  return to_time(for_reading) < between ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

int await_semaphore(sem_t* semaphore, Time deadline) {
  if (taking_turns()) {
    const int error = acquire([semaphore] { return sem_trywait(semaphore) == 0 ? 0 : errno; },
                              deadline, OnSignal::interrupt_unless_restarting);
    return error == 0 ? 0 : fail_with(error);
  }
  for (;;) {
    const timespec for_reading = system_reading_at(deadline);
    const int result = NEXT(sem_clockwait)(semaphore, CLOCK_MONOTONIC, &for_reading);
    if (result == 0 || errno != ETIMEDOUT || now() >= deadline) return result;
  }
}

}  // namespace

REPLACES int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                            void* (*function)(void*), void* argument) noexcept {
  static constinit std::atomic<int> created{0};
  attach();
  auto* launch = channel ? static_cast<Launch*>(std::malloc(sizeof(Launch))) : nullptr;
  if (!launch) return NEXT(pthread_create)(thread, attributes, function, argument);

  const auto id = static_cast<std::uint16_t>(std::min(++created, int{UINT16_MAX}));
  take_step(Step::thread_created, frame_of_call(CALLER), {.index = id});
  Strand* strand = add_strand();
  *launch = {function, argument, strand, id};
  ++thread_count;
  const int error = NEXT(pthread_create)(thread, attributes, run_thread, launch);
  if (error == 0 && strand) strand->thread = *thread;
  if (error != 0) {
    --thread_count;
    remove_strand(strand);
    NEXT(free)(launch);
  }
  return error;
}

REPLACES int pthread_join(pthread_t thread, void** result) {
  if (taking_turns() && thread != pthread_self()) {
    acquire([thread] { return taking_turns() && is_running(thread) ? EBUSY : 0; });
  }
  const EndlessWait endless;
  return NEXT(pthread_join)(thread, result);
}

REPLACES int sched_yield() noexcept {
  if (!taking_turns()) return NEXT(sched_yield)();
  spend(Effort::empty_wait);
  offer_turn();
  return 0;
}

REPLACES int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  return taking_turns() ? lock(mutex) : NEXT(pthread_mutex_lock)(mutex);
}

REPLACES int pthread_rwlock_rdlock(pthread_rwlock_t* rwlock) noexcept {
  if (!taking_turns()) return NEXT(pthread_rwlock_rdlock)(rwlock);
  return acquire([rwlock] { return pthread_rwlock_tryrdlock(rwlock); });
}

REPLACES int pthread_rwlock_wrlock(pthread_rwlock_t* rwlock) noexcept {
  if (!taking_turns()) return NEXT(pthread_rwlock_wrlock)(rwlock);
  return acquire([rwlock] { return pthread_rwlock_trywrlock(rwlock); });
}

REPLACES int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  if (taking_turns()) return await_condition(condition, mutex, never);
  const EndlessWait endless;
  return NEXT_CONDITION(pthread_cond_wait)(condition, mutex);
}

REPLACES int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                    const timespec* until) {
  if (!clocks_are_ours()) return NEXT_CONDITION(pthread_cond_timedwait)(condition, mutex, until);
  return await_condition_until(condition, mutex, time_of_reading(clock_of(*until), *until));
}

REPLACES int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                    clockid_t clock, const timespec* until) {
  if (!clocks_are_ours()) return NEXT(pthread_cond_clockwait)(condition, mutex, clock, until);
  return await_condition_until(condition, mutex, time_of_reading(clock, *until));
}

REPLACES int pthread_cond_signal(pthread_cond_t* condition) noexcept {
  if (taking_turns() && wake_one(condition)) return 0;
  return NEXT_CONDITION(pthread_cond_signal)(condition);
}

REPLACES int pthread_cond_broadcast(pthread_cond_t* condition) noexcept {
  while (taking_turns() && wake_one(condition)) {
  }
  return NEXT_CONDITION(pthread_cond_broadcast)(condition);
}

REPLACES int sem_wait(sem_t* semaphore) {
  if (taking_turns()) return await_semaphore(semaphore, never);
  const EndlessWait endless;
  return NEXT(sem_wait)(semaphore);
}

REPLACES int sem_timedwait(sem_t* semaphore, const timespec* until) {
  if (!clocks_are_ours()) return NEXT(sem_timedwait)(semaphore, until);
  return await_semaphore(semaphore, time_of_reading(CLOCK_REALTIME, *until));
}

REPLACES int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* until) {
  if (!clocks_are_ours()) return NEXT(sem_clockwait)(semaphore, clock, until);
  return await_semaphore(semaphore, time_of_reading(clock, *until));
}

}  // namespace loopscope::probe
