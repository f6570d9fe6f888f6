/* Using one base from several threads. The library has no locks of
 * its own: it uses those it is given, and a base made before that
 * stays unlocked. Most programs just call evthread_use_pthreads. */
#ifndef LOOPSCOPE_EVENT2_THREAD_H
#define LOOPSCOPE_EVENT2_THREAD_H

#include <event2/visibility.h>

#ifdef __cplusplus
extern "C" {
#endif

struct event_base;
struct timeval;

#pragma GCC visibility push(default)

#define EVTHREAD_USE_PTHREADS_IMPLEMENTED 1
int evthread_use_pthreads(void);

/* Kinds of lock. */
#define EVTHREAD_LOCKTYPE_RECURSIVE 1
#define EVTHREAD_LOCKTYPE_READWRITE 2
/* Ways of taking one. */
#define EVTHREAD_WRITE 0x04
#define EVTHREAD_READ 0x08
#define EVTHREAD_TRY 0x10

#define EVTHREAD_LOCK_API_VERSION 1
struct evthread_lock_callbacks {
  int lock_api_version;
  unsigned supported_locktypes;
  void* (*alloc)(unsigned locktype);
  void (*free)(void* lock, unsigned locktype);
  int (*lock)(unsigned mode, void* lock);
  int (*unlock)(unsigned mode, void* lock);
};
int evthread_set_lock_callbacks(
    const struct evthread_lock_callbacks* callbacks);

#define EVTHREAD_CONDITION_API_VERSION 1
struct evthread_condition_callbacks {
  int condition_api_version;
  void* (*alloc_condition)(unsigned condtype);
  void (*free_condition)(void* cond);
  int (*signal_condition)(void* cond, int broadcast);
  /* Gives 0 if signalled, 1 on timeout and -1 on failure. */
  int (*wait_condition)(void* cond, void* lock,
                        const struct timeval* timeout);
};
int evthread_set_condition_callbacks(
    const struct evthread_condition_callbacks* callbacks);

/* `id_fn` gives a number that tells the calling thread apart. */
void evthread_set_id_callback(unsigned long (*id_fn)(void));

/* Aborts on misuse of a lock. Call it before making any base. */
void evthread_enable_lock_debugging(void);
void evthread_enable_lock_debuging(void); /* its older spelling */

/* Lets other threads wake the loop. A locked base already can. */
int evthread_make_base_notifiable(struct event_base* base);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
