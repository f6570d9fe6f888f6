// Threads that wait for each other.
#include "cases.h"

#include <semaphore.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <threads.h>

static pthread_mutex_t mutex;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_barrier_t barrier;
static sem_t semaphore;
static int ends[2];
static const struct timespec malformed = {0, -1};

static pthread_t start(void* (*function)(void*), long argument) {
  pthread_t thread;
  pthread_create(&thread, NULL, function, (void*)argument);
  return thread;
}

static long finish(pthread_t thread) {
  void* result = NULL;
  pthread_join(thread, &result);
  return (long)result;
}

static void make_mutex(int type, int robustness) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_settype(&attributes, type);
  pthread_mutexattr_setrobust(&attributes, robustness);
  pthread_mutex_init(&mutex, &attributes);
}

static void misuse(void) {
  make_mutex(PTHREAD_MUTEX_ERRORCHECK, PTHREAD_MUTEX_STALLED);
  SHOW(pthread_cond_wait(&condition, &mutex));
  SHOW(pthread_mutex_lock(&mutex));
  SHOW(pthread_mutex_lock(&mutex));
  SHOW(pthread_cond_timedwait(&condition, &mutex, &malformed));
  SHOW(pthread_cond_clockwait(&condition, &mutex, CLOCK_BOOTTIME, &(struct timespec){1, 0}));
  SHOW(pthread_rwlock_wrlock(&rwlock));
  SHOW(pthread_rwlock_wrlock(&rwlock));
  SHOW(pthread_rwlock_rdlock(&rwlock));
  SHOW(pthread_rwlock_unlock(&rwlock));
  SHOW(pthread_join(pthread_self(), NULL));
  sem_init(&semaphore, 0, 0);
  SHOW(sem_timedwait(&semaphore, &malformed));
}

static void* die_holding(void* signals) {
  pthread_mutex_lock(&mutex);
  if (signals) pthread_cond_signal(&condition);
  return NULL;
}

static void robust_mutexes(void) {
  make_mutex(PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_ROBUST);
  finish(start(die_holding, 0));
  SHOW(pthread_mutex_lock(&mutex));
  SHOW(pthread_mutex_consistent(&mutex));
  const pthread_t thread = start(die_holding, 1);
  SHOW(pthread_cond_wait(&condition, &mutex));
  pthread_mutex_unlock(&mutex);
  SHOW(pthread_mutex_lock(&mutex));
  finish(thread);
}

static void* time_out(void* way) {
  const struct timespec end = after_ms(CLOCK_REALTIME, 3);
  const int error = way == (void*)0   ? pthread_mutex_timedlock(&mutex, &end)
                    : way == (void*)1 ? pthread_rwlock_timedrdlock(&rwlock, &end)
                    : way == (void*)2 ? pthread_rwlock_timedwrlock(&rwlock, &end)
                                      : sem_timedwait(&semaphore, &end) * -errno;
  return (void*)(long)(error * has_passed(CLOCK_REALTIME, end));
}

static void* await_post(void* unused) {
  sem_wait(&semaphore);
  return unused;
}

static void deadlines(void) {
  make_mutex(PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_STALLED);
  sem_init(&semaphore, 0, 0);
  pthread_mutex_lock(&mutex);
  pthread_rwlock_wrlock(&rwlock);
  for (long way = 0; way < 4; ++way) SHOW(finish(start(time_out, way)));
  pthread_rwlock_unlock(&rwlock);
  const pthread_t thread = start(await_post, 0);
  struct timespec end = after_ms(CLOCK_REALTIME, 3);
  SHOW(pthread_timedjoin_np(thread, NULL, &end));
  SHOW(has_passed(CLOCK_REALTIME, end));
  sem_post(&semaphore);
  end.tv_sec += 1000;
  SHOW(pthread_timedjoin_np(thread, NULL, &end));
}

static void say_if_held(void* unused) {
  SHOW(pthread_mutex_unlock(&mutex));
}

static void* block_for_ever(void* way) {
  int number = 0;
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGUSR1);
  pthread_mutex_lock(&mutex);
  pthread_cleanup_push(say_if_held, NULL);
  while (way == (void*)0) pthread_cond_wait(&condition, &mutex);
  if (way == (void*)1) read(ends[0], bytes, one);
  if (way == (void*)2) pause();
  if (way == (void*)3) sem_wait(&semaphore);
  if (way == (void*)4) poll(NULL, 0, -1);
  if (way == (void*)5) sigwait(&set, &number);
  if (way == (void*)6) fscanf(fdopen(ends[0], "r"), "%d", &number);
  pthread_cleanup_pop(0);
  return NULL;
}

static void cancellation(void) {
  make_mutex(PTHREAD_MUTEX_ERRORCHECK, PTHREAD_MUTEX_STALLED);
  sem_init(&semaphore, 0, 0);
  pipe(ends);
  for (long way = 0; way < 7; ++way) {
    const pthread_t thread = start(block_for_ever, way);
    usleep(2000);
    pthread_cancel(thread);
    SHOW(finish(thread));
  }
}

static void* lock_once(void* unused) {
  pthread_mutex_lock(&mutex);
  pthread_mutex_unlock(&mutex);
  return (void*)7;
}

static void a_lock_is_no_cancellation_point(void) {
  make_mutex(PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_STALLED);
  pthread_mutex_lock(&mutex);
  const pthread_t thread = start(lock_once, 0);
  pthread_cancel(thread);
  usleep(2000);
  pthread_mutex_unlock(&mutex);
  SHOW(finish(thread));
}

static void* meet(void* unused) {
  long chosen = 0;
  for (int round = 0; round < 10; ++round) chosen += pthread_barrier_wait(&barrier) != 0;
  return (void*)chosen;
}

static void barriers(void) {
  pthread_barrier_init(&barrier, NULL, 3);
  const pthread_t first = start(meet, 0);
  const pthread_t second = start(meet, 0);
  const long own = (long)meet(NULL);
  SHOW(own + finish(first) + finish(second));
}

static void* lock_file(void* descriptor) {
  return (void*)(long)flock((int)(long)descriptor, LOCK_EX);
}

static void file_locks(void) {
  char path[] = "/tmp/loopscope-lock-XXXXXX";
  const int held = mkstemp(path);
  flock(held, LOCK_EX);
  const pthread_t thread = start(lock_file, open(path, O_RDONLY));
  unlink(path);
  usleep(3000);
  SHOW(flock(held, LOCK_UN));
  SHOW(finish(thread));
}

static void post_on_exit(void* unused) {
  usleep(2000);
  sem_post(&semaphore);
}

static void* set_key(void* key) {
  return (void*)(long)pthread_setspecific((pthread_key_t)(long)key, &semaphore);
}

static void destructors_that_wait(void) {
  pthread_key_t key;
  pthread_key_create(&key, post_on_exit);
  sem_init(&semaphore, 0, 0);
  pthread_detach(start(set_key, key));
  SHOW(sem_wait(&semaphore));
}

static mtx_t c11_mutex;
static cnd_t c11_condition;

static int c11_signal(void* done) {
  thrd_sleep(&(struct timespec){0, 2000000}, NULL);
  mtx_lock(&c11_mutex);
  *(int*)done = 1;
  cnd_signal(&c11_condition);
  mtx_unlock(&c11_mutex);
  return -5;
}

static void c11_threads(void) {
  thrd_t thread;
  int done = 0;
  mtx_init(&c11_mutex, mtx_plain);
  cnd_init(&c11_condition);
  mtx_lock(&c11_mutex);
  const struct timespec end = after_ms(CLOCK_REALTIME, 2);
  while (cnd_timedwait(&c11_condition, &c11_mutex, &end) == thrd_success) {
  }
  SHOW(has_passed(CLOCK_REALTIME, end));
  SHOW(thrd_create(&thread, c11_signal, &done));
  while (!done) cnd_wait(&c11_condition, &c11_mutex);
  mtx_unlock(&c11_mutex);
  SHOW(thrd_join(thread, &done));
  SHOW(done);
}

static void a_child_signals_a_condition(void) {
  struct {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
    int done;
  }* shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  pthread_mutexattr_t for_mutex;
  pthread_condattr_t for_condition;
  pthread_mutexattr_init(&for_mutex);
  pthread_condattr_init(&for_condition);
  pthread_mutexattr_setpshared(&for_mutex, PTHREAD_PROCESS_SHARED);
  pthread_condattr_setpshared(&for_condition, PTHREAD_PROCESS_SHARED);
  pthread_mutex_init(&shared->mutex, &for_mutex);
  pthread_cond_init(&shared->condition, &for_condition);
  pthread_mutex_lock(&shared->mutex);
  if (fork() == 0) {
    pthread_mutex_lock(&shared->mutex);
    shared->done = 1;
    pthread_cond_signal(&shared->condition);
    _exit(pthread_mutex_unlock(&shared->mutex));
  }
  while (!shared->done) pthread_cond_wait(&shared->condition, &shared->mutex);
  SHOW(wait(NULL) > 0);
}

RUN_CASES(CASE(misuse), CASE(robust_mutexes), CASE(deadlines), CASE(cancellation),
          CASE(a_lock_is_no_cancellation_point), CASE(barriers), CASE(file_locks),
          CASE(destructors_that_wait), CASE(c11_threads), CASE(a_child_signals_a_condition))
