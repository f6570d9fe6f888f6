// Threads, and the ways in which they wait for each other.
#include <sched.h>
#include <semaphore.h>

#include <algorithm>
#include <cstdlib>

#include "probe/attach.h"
#include "probe/awaited.h"
#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/turns.h"
#include "probe/waiting.h"
#include "trace/io_call.h"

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
  note_own_names();
  begin_thread(launch.strand);
  NEXT(free)(held);
  return launch.function(launch.argument);
}

constexpr timespec long_past{};

// Makes a call that is about to block, between its two steps. It returns an errno, or 0. An engine
// reports its own waits, but for the locks of its buffers.
int block_in(Blocker blocker, auto call, Awaited awaited = {}) {
  if (!channel || (self.in_engine && (blocker != Blocker::lock || self.engine_tells_of_wait)))
    return call();
  const FrameId frame = frame_of_call(nullptr);
  begin_awaiting(awaited);
  take_step(Step::thread_blocks, frame, {-1, static_cast<int>(blocker)});
  const int error = call();
  end_awaiting();
  take_step(Step::thread_resumes, frame, {-error, static_cast<int>(blocker)});
  return error;
}

// `attempt` gives ETIMEDOUT for as long as the call would block. Returns an errno, or 0.
int acquire(Blocker blocker, auto attempt, Wait wait, Awaited awaited = {}) {
  int error = 0;
  const auto settled = [&] {
    error = attempt();
    return error != ETIMEDOUT;
  };
  if (settled()) return error;
  wait.attempt = Attempt(settled);
  return block_in(
      blocker, [&] { return wait_for(wait) == Woke::interrupted ? EINTR : error; }, awaited);
}

// `timed` is the call with a deadline on the monotonic clock. Given one that has passed, it makes
// all of libc's checks and does not block, where a try would not notice a deadlock.
int await_thread(Blocker blocker, auto timed, Time deadline, Wait wait, Awaited awaited = {}) {
  while (!taking_turns()) {
    const timespec until = to_timespec(system_time(CLOCK_MONOTONIC) + time_until(deadline));
    const int error = timed(&until);
    if (error != ETIMEDOUT || now() >= deadline) return error;
  }
  wait.deadline = deadline;
  return acquire(
      blocker, [&] { return timed(&long_past); }, wait, deadline == never ? awaited : Awaited{});
}

constexpr Wait for_lock{.on_signal = OnSignal::carry_on, .cancellable = false};
constexpr Wait for_thread{.on_signal = OnSignal::carry_on};

int lock(pthread_mutex_t* mutex, Time deadline = never) {
  return await_thread(Blocker::lock,
                      [mutex](const timespec* until) {
                        // Only this form is sure to be known for a mutex that inherits priority.
                        if (until == &long_past) return NEXT(pthread_mutex_timedlock)(mutex, until);
                        return NEXT(pthread_mutex_clocklock)(mutex, CLOCK_MONOTONIC, until);
                      },
                      deadline, for_lock, {.mutex = mutex});
}

int lock_to_read(pthread_rwlock_t* rwlock, Time deadline = never) {
  return await_thread(
      Blocker::lock,
      [rwlock](const timespec* until) {
        return NEXT(pthread_rwlock_clockrdlock)(rwlock, CLOCK_MONOTONIC, until);
      },
      deadline, for_lock);
}

int lock_to_write(pthread_rwlock_t* rwlock, Time deadline = never) {
  return await_thread(
      Blocker::lock,
      [rwlock](const timespec* until) {
        return NEXT(pthread_rwlock_clockwrlock)(rwlock, CLOCK_MONOTONIC, until);
      },
      deadline, for_lock);
}

int join(pthread_t thread, void** result, Time deadline = never) {
  return await_thread(Blocker::join,
                      [&](const timespec* until) {
                        return NEXT(pthread_clockjoin_np)(thread, result, CLOCK_MONOTONIC, until);
                      },
                      deadline, for_thread, {.thread = thread});
}

int await_semaphore(sem_t* semaphore, Time deadline) {
  const auto timed = [semaphore](const timespec* until) {
    const ErrnoKept kept;
    return NEXT(sem_clockwait)(semaphore, CLOCK_MONOTONIC, until) == 0 ? 0 : errno;
  };
  const int error = await_thread(
      Blocker::semaphore, timed, deadline,
      {.on_signal = deadline == never ? OnSignal::interrupt_unless_restarting : OnSignal::interrupt,
       .patient = true});
  return error == 0 ? 0 : fail_with(error);
}

// libc keeps a condition's attributes in the low bits of this word.
bool is_shared(const pthread_cond_t* condition) {
  return (condition->__data.__wrefs & 1) != 0;
}

clockid_t clock_of(const pthread_cond_t* condition) {
  return (condition->__data.__wrefs & 2) != 0 ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

int queue_on(pthread_cond_t* condition, pthread_mutex_t* mutex, Time deadline) {
  if (const int error = pthread_mutex_unlock(mutex)) return error;
  int error = 0;
  int error_of_lock = 0;
  {
    join_queue(condition);
    // A thread that is cancelled here has the mutex again, too.
    const OnLeaving leaving([&] {
      leave_queue();
      error_of_lock = lock(mutex);
    });
    Wait wait = for_thread;
    wait.deadline = deadline;
    error = acquire(
        Blocker::condition, [] { return is_queued() && taking_turns() ? ETIMEDOUT : 0; }, wait);
  }
  return error_of_lock != 0 ? error_of_lock : error;
}

// It may return early, which looks like a spurious wake-up: when the program was paused meanwhile,
// and now and then if another process may have signalled the condition.
int await_condition(pthread_cond_t* condition, pthread_mutex_t* mutex, Time deadline) {
  constexpr Time look_every = 10'000;
  int error = 0;
  if (taking_turns()) {
    error = queue_on(condition, mutex,
                     is_shared(condition) ? std::min(deadline, time_after(look_every)) : deadline);
  } else {
    error = block_in(Blocker::condition, [&] {
      const timespec until = to_timespec(system_time(CLOCK_MONOTONIC) + time_until(deadline));
      return NEXT(pthread_cond_clockwait)(condition, mutex, CLOCK_MONOTONIC, &until);
    });
  }
  return error == ETIMEDOUT && now() < deadline ? 0 : error;
}

// Nothing where libc is left to keep the deadline, or to refuse it.
std::optional<Time> deadline_of(clockid_t clock, const timespec* until) {
  const bool is_ours = clocks_are_ours() && (clock == CLOCK_MONOTONIC || clock == CLOCK_REALTIME);
  if (!is_ours || !is_valid_time(until)) return std::nullopt;
  return time_of_reading(clock, *until);
}

}  // namespace

REPLACES int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                            void* (*function)(void*), void* argument) noexcept {
  attach();
  auto* launch = channel ? static_cast<Launch*>(std::malloc(sizeof(Launch))) : nullptr;
  if (!launch) return NEXT(pthread_create)(thread, attributes, function, argument);

  const std::uint16_t id = new_thread_number();
  take_step(Step::thread_created, frame_of_call(CALLER), {.index = id});
  Strand* strand = add_strand();
  *launch = {function, argument, strand, id};
  ++thread_count;
  const int error = NEXT(pthread_create)(thread, attributes, run_thread, launch);
  if (error != 0) {
    --thread_count;
    remove_strand(strand);
    NEXT(free)(launch);
  } else {
    note_handle(id, *thread);
  }
  return error;
}

REPLACES int pthread_join(pthread_t thread, void** result) {
  if (taking_turns()) return join(thread, result);
  pthread_testcancel();
  if (channel && pthread_tryjoin_np(thread, result) == 0) return 0;
  return block_in(Blocker::join,
                  [&] {
                    const EndlessWait endless;
                    return NEXT(pthread_join)(thread, result);
                  },
                  {.thread = thread});
}

REPLACES int pthread_clockjoin_np(pthread_t thread, void** result, clockid_t clock,
                                  const timespec* until) {
  const auto deadline = deadline_of(clock, until);
  return deadline ? join(thread, result, *deadline)
                  : NEXT(pthread_clockjoin_np)(thread, result, clock, until);
}

REPLACES int pthread_timedjoin_np(pthread_t thread, void** result, const timespec* until) {
  return pthread_clockjoin_np(thread, result, CLOCK_REALTIME, until);
}

REPLACES int sched_yield() noexcept {
  if (!taking_turns()) return NEXT(sched_yield)();
  spend(Effort::empty_wait);
  offer_turn();
  return 0;
}

// On the real clock only the locks of the program and the engine are steps. A library's may guard
// what a step needs.
REPLACES int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  if (taking_turns()) return lock(mutex);
  const auto call = [mutex] { return NEXT(pthread_mutex_lock)(mutex); };
  const std::uint64_t caller = number_of(CALLER);
  if (!channel || self.engine_tells_of_wait ||
      !(is_in_executable(caller) || is_beside_engine(caller)))
    return call();
  const int error = NEXT(pthread_mutex_trylock)(mutex);
  return error == EBUSY ? block_in(Blocker::lock, call, {.mutex = mutex}) : error;
}

REPLACES int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                                     const timespec* until) noexcept {
  const auto deadline = deadline_of(clock, until);
  return deadline ? lock(mutex, *deadline) : NEXT(pthread_mutex_clocklock)(mutex, clock, until);
}

REPLACES int pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* until) noexcept {
  const auto deadline = deadline_of(CLOCK_REALTIME, until);
  return deadline ? lock(mutex, *deadline) : NEXT(pthread_mutex_timedlock)(mutex, until);
}

REPLACES int pthread_spin_lock(pthread_spinlock_t* spinlock) noexcept {
  if (!taking_turns()) return NEXT(pthread_spin_lock)(spinlock);
  return acquire(
      Blocker::lock, [spinlock] { return pthread_spin_trylock(spinlock) == 0 ? 0 : ETIMEDOUT; },
      for_lock);
}

REPLACES int pthread_rwlock_rdlock(pthread_rwlock_t* rwlock) noexcept {
  return taking_turns() ? lock_to_read(rwlock) : NEXT(pthread_rwlock_rdlock)(rwlock);
}

REPLACES int pthread_rwlock_clockrdlock(pthread_rwlock_t* rwlock, clockid_t clock,
                                        const timespec* until) noexcept {
  const auto deadline = deadline_of(clock, until);
  return deadline ? lock_to_read(rwlock, *deadline)
                  : NEXT(pthread_rwlock_clockrdlock)(rwlock, clock, until);
}

REPLACES int pthread_rwlock_timedrdlock(pthread_rwlock_t* rwlock, const timespec* until) noexcept {
  return pthread_rwlock_clockrdlock(rwlock, CLOCK_REALTIME, until);
}

REPLACES int pthread_rwlock_wrlock(pthread_rwlock_t* rwlock) noexcept {
  return taking_turns() ? lock_to_write(rwlock) : NEXT(pthread_rwlock_wrlock)(rwlock);
}

REPLACES int pthread_rwlock_clockwrlock(pthread_rwlock_t* rwlock, clockid_t clock,
                                        const timespec* until) noexcept {
  const auto deadline = deadline_of(clock, until);
  return deadline ? lock_to_write(rwlock, *deadline)
                  : NEXT(pthread_rwlock_clockwrlock)(rwlock, clock, until);
}

REPLACES int pthread_rwlock_timedwrlock(pthread_rwlock_t* rwlock, const timespec* until) noexcept {
  return pthread_rwlock_clockwrlock(rwlock, CLOCK_REALTIME, until);
}

// One that another process may signal is left to the kernel, where the runner finds the thread.
REPLACES int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  if (taking_turns() && !is_shared(condition)) return queue_on(condition, mutex, never);
  return block_in(Blocker::condition, [&] {
    const EndlessWait endless;
    return NEXT_CONDITION(pthread_cond_wait)(condition, mutex);
  });
}

REPLACES int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                    const timespec* until) {
  const auto deadline = deadline_of(clock_of(condition), until);
  return deadline ? await_condition(condition, mutex, *deadline)
                  : block_in(Blocker::condition, [&] {
                      return NEXT_CONDITION(pthread_cond_timedwait)(condition, mutex, until);
                    });
}

REPLACES int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                    clockid_t clock, const timespec* until) {
  const auto deadline = deadline_of(clock, until);
  return deadline ? await_condition(condition, mutex, *deadline)
                  : block_in(Blocker::condition, [&] {
                      return NEXT(pthread_cond_clockwait)(condition, mutex, clock, until);
                    });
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
  const auto call = [semaphore] {
    const EndlessWait endless;
    return NEXT(sem_wait)(semaphore) == 0 ? 0 : errno;
  };
  int count = 0;
  sem_getvalue(semaphore, &count);
  const int error = count > 0 ? call() : block_in(Blocker::semaphore, call);
  return error == 0 ? 0 : fail_with(error);
}

REPLACES int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* until) {
  const auto deadline = deadline_of(clock, until);
  return deadline ? await_semaphore(semaphore, *deadline)
                  : NEXT(sem_clockwait)(semaphore, clock, until);
}

REPLACES int sem_timedwait(sem_t* semaphore, const timespec* until) {
  return sem_clockwait(semaphore, CLOCK_REALTIME, until);
}

}  // namespace loopscope::probe
