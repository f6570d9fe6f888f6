// <threads.h>. libc builds it on POSIX threads, but by inner calls that the probe would not see.
#include <threads.h>

#include <bit>
#include <cstdlib>

#include "probe/system.h"

namespace loopscope::probe {
namespace {

int c11_status(int error) {
  switch (error) {
    case 0: return thrd_success;
    case ETIMEDOUT: return thrd_timedout;
    case ENOMEM: return thrd_nomem;
    case EBUSY: return thrd_busy;
    default: return thrd_error;
  }
}

pthread_mutex_t* posix(mtx_t* mutex) {
  return reinterpret_cast<pthread_mutex_t*>(mutex);
}

pthread_cond_t* posix(cnd_t* condition) {
  return reinterpret_cast<pthread_cond_t*>(condition);
}

struct C11Launch {
  thrd_start_t function;
  void* argument;
};

void* run_c11_thread(void* held) {
  const C11Launch launch = *static_cast<C11Launch*>(held);
  NEXT(free)(held);
  return std::bit_cast<void*>(std::intptr_t{launch.function(launch.argument)});
}

}  // namespace

REPLACES int thrd_create(thrd_t* thread, thrd_start_t function, void* argument) {
  auto* launch = static_cast<C11Launch*>(std::malloc(sizeof(C11Launch)));
  if (!launch) return thrd_nomem;
  *launch = {function, argument};
  const int error = ::pthread_create(thread, nullptr, run_c11_thread, launch);
  if (error != 0) NEXT(free)(launch);
  return c11_status(error);
}

REPLACES int thrd_sleep(const timespec* length, timespec* left) {
  const int error = ::clock_nanosleep(CLOCK_REALTIME, 0, length, left);
  if (error == 0) return 0;
  return error == EINTR ? -1 : -2;
}

REPLACES void thrd_yield() {
  ::sched_yield();
}

REPLACES int mtx_timedlock(mtx_t* mutex, const timespec* until) {
  return c11_status(::pthread_mutex_timedlock(posix(mutex), until));
}

REPLACES int cnd_wait(cnd_t* condition, mtx_t* mutex) {
  return c11_status(::pthread_cond_wait(posix(condition), posix(mutex)));
}

REPLACES int cnd_timedwait(cnd_t* condition, mtx_t* mutex, const timespec* until) {
  return c11_status(::pthread_cond_timedwait(posix(condition), posix(mutex), until));
}

REPLACES int cnd_signal(cnd_t* condition) {
  return c11_status(::pthread_cond_signal(posix(condition)));
}

REPLACES int cnd_broadcast(cnd_t* condition) {
  return c11_status(::pthread_cond_broadcast(posix(condition)));
}

}  // namespace loopscope::probe
