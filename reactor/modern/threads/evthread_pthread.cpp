// Locks and conditions from POSIX threads.
// In libevent: evthread_pthread.c, which is a separate library.
#include <event2/thread.h>
#include <pthread.h>

#include "support/memory.h"

namespace loopscope {
namespace {

// These convert the void* that the tables pass.
pthread_mutex_t* as_mutex(void* lock) {
  return static_cast<pthread_mutex_t*>(lock);
}
pthread_cond_t* as_condition(void* cond) {
  return static_cast<pthread_cond_t*>(cond);
}

// Returns a new mutex, or null. The thread that holds a recursive
// one may take it again. Buffers need that, and a base does not.
void* evthread_posix_lock_alloc(unsigned locktype) {
  auto* mutex = mm_new<pthread_mutex_t>();
  if (!mutex) return nullptr;
  pthread_mutexattr_t kind;
  pthread_mutexattr_init(&kind);
  if (locktype & EVTHREAD_LOCKTYPE_RECURSIVE)
    pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(mutex, &kind);
  pthread_mutexattr_destroy(&kind);
  return mutex;
}

void evthread_posix_lock_free(void* lock, unsigned /*locktype*/) {
  pthread_mutex_destroy(as_mutex(lock));
  mm_free(lock);
}

int evthread_posix_lock(unsigned /*mode*/, void* lock) {
  return pthread_mutex_lock(as_mutex(lock));
}

int evthread_posix_unlock(unsigned /*mode*/, void* lock) {
  return pthread_mutex_unlock(as_mutex(lock));
}

void* evthread_posix_cond_alloc(unsigned /*condtype*/) {
  auto* condition = mm_new<pthread_cond_t>();
  if (condition) pthread_cond_init(condition, nullptr);
  return condition;
}

void evthread_posix_cond_free(void* cond) {
  pthread_cond_destroy(as_condition(cond));
  mm_free(cond);
}

int evthread_posix_cond_signal(void* cond, int broadcast) {
  return broadcast ? pthread_cond_broadcast(as_condition(cond))
                   : pthread_cond_signal(as_condition(cond));
}

// Releases the lock and sleeps in one atomic operation, so that no
// wake-up can be missed between the two. The engine never passes a
// timeout.
int evthread_posix_cond_wait(void* cond, void* lock,
                             const timeval* /*timeout*/) {
  return pthread_cond_wait(as_condition(cond), as_mutex(lock)) ? -1
                                                               : 0;
}

unsigned long evthread_posix_get_id() {
  return pthread_self();
}

constexpr evthread_lock_callbacks posix_locks{
    EVTHREAD_LOCK_API_VERSION, 0,
    evthread_posix_lock_alloc, evthread_posix_lock_free,
    evthread_posix_lock,       evthread_posix_unlock};

constexpr evthread_condition_callbacks posix_conditions{
    EVTHREAD_CONDITION_API_VERSION, evthread_posix_cond_alloc,
    evthread_posix_cond_free, evthread_posix_cond_signal,
    evthread_posix_cond_wait};

}  // namespace
}  // namespace loopscope

// Installs the functions above, and returns 0. A base that is made
// after this can be used from any thread.
int evthread_use_pthreads() {
  evthread_set_lock_callbacks(&loopscope::posix_locks);
  evthread_set_condition_callbacks(&loopscope::posix_conditions);
  evthread_set_id_callback(loopscope::evthread_posix_get_id);
  return 0;
}
