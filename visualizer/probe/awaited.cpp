#include "probe/awaited.h"

#include <sys/syscall.h>

#include "probe/recorder.h"
#include "probe/survey.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

constexpr int unknown_thread = -1;

struct KnownThread {
  std::atomic<int> kernel_id{0};
  std::atomic<pthread_t> handle{};
  std::atomic<const pthread_mutex_t*> mutex{nullptr};  // that it waits for
  std::atomic<int> holder{0};                          // of that, as the trace has it
};
// By id. Nothing is known of later threads.
constinit std::array<KnownThread, 1024> known_threads{};
constinit std::atomic<int> newest_thread{0};

KnownThread* known_thread(int id) {
  if (id >= std::ssize(known_threads)) return nullptr;
  for (int newest = newest_thread;
       newest < id && !newest_thread.compare_exchange_weak(newest, id);) {
  }
  return &known_threads[id];
}

// Both kinds of name are used again once a thread has gone, so the newest counts.
template <typename Name>
int thread_with(std::atomic<Name> KnownThread::* field, Name name) {
  int id = name == Name{} || newest_thread + 1 == std::ssize(known_threads) ? unknown_thread
                                                                            : newest_thread.load();
  while (id != unknown_thread && known_threads[id].*field != name) --id;
  return id;
}

// A mutex that checks for errors refuses its own holder, and does not block it.
int holder_of(const pthread_mutex_t* mutex, int waiter) {
  if (!is_readable(mutex)) return unknown_thread;
  const int holder = thread_with(&KnownThread::kernel_id,
                                 __atomic_load_n(&mutex->__data.__owner, __ATOMIC_SEQ_CST));
  const bool is_refused =
      holder == waiter && (mutex->__data.__kind & 3) == PTHREAD_MUTEX_ERRORCHECK;
  return is_refused ? unknown_thread : holder;
}

}  // namespace

void note_own_names() {
  note_handle(own_number(), pthread_self());
  if (KnownThread* own = known_thread(own_number()))
    own->kernel_id = static_cast<int>(syscall(SYS_gettid));
}

void note_handle(std::uint16_t thread, pthread_t handle) {
  if (KnownThread* known = known_thread(thread)) known->handle = handle;
}

void begin_awaiting(Awaited awaited) {
  if (KnownThread* own = known_thread(own_number())) {
    own->holder = unknown_thread;
    own->mutex = awaited.mutex;
  }
  const int joined = thread_with(&KnownThread::handle, awaited.thread);
  if (joined != unknown_thread && joined != own_number())
    observe(Observed::awaits, -1, 0, {own_number(), joined});
  tell_of_holders();
}

void end_awaiting() {
  if (KnownThread* own = known_thread(own_number())) own->mutex = nullptr;
}

// A thread that has just been given the mutex is its holder, and has yet to say so.
void tell_of_holders() {
  for (int id = 0; id <= newest_thread; ++id) {
    KnownThread& waiter = known_threads[id];
    const pthread_mutex_t* mutex = waiter.mutex;
    if (!mutex) continue;
    int holder = holder_of(mutex, id);
    if (holder == id && id != own_number() && waiter.holder != id) holder = unknown_thread;
    if (waiter.holder.exchange(holder) != holder || id == own_number())
      observe(Observed::awaits, -1, 0, {id, holder});
  }
}

}  // namespace loopscope::probe
