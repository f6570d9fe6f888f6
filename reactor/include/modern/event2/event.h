/* The API of the modern engine, which behaves as libevent 2.1.12.
 *
 * A base is one event loop. An event is one thing to wait for (a
 * descriptor, a signal or a deadline) and the callback to run when
 * it happens. Make a base, make events, add them, run the loop.
 *
 * A function that returns an int gives 0 or, on failure, -1, unless
 * its comment says otherwise. */
#ifndef LOOPSCOPE_EVENT2_EVENT_H
#define LOOPSCOPE_EVENT2_EVENT_H

#include <event2/event-config.h>
#include <event2/util.h>
#include <event2/visibility.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

struct event;
struct event_base;
struct event_config;

#pragma GCC visibility push(default)

/* ---- Bases ---- */

/* Null on failure. */
struct event_base* event_base_new(void);
struct event_base* event_base_new_with_config(
    const struct event_config* cfg);
/* Deletes the base's events without freeing them, and runs the
 * finalizers that are still queued. */
void event_base_free(struct event_base* base);
void event_base_free_nofinalize(struct event_base* base);
/* A forked child must call this before it uses the base. */
int event_reinit(struct event_base* base);

const char* event_base_get_method(const struct event_base* base);
/* The back ends, best first. The array ends with a null. */
const char** event_get_supported_methods(void);

enum event_method_feature {
  EV_FEATURE_ET = 0x01,         /* honours EV_ET */
  EV_FEATURE_O1 = 0x02,         /* idle descriptors cost nothing */
  EV_FEATURE_FDS = 0x04,        /* watches files too */
  EV_FEATURE_EARLY_CLOSE = 0x08 /* honours EV_CLOSED */
};
int event_base_get_features(const struct event_base* base);

#define EVENT_BASE_COUNT_ACTIVE 1U
#define EVENT_BASE_COUNT_VIRTUAL 2U
#define EVENT_BASE_COUNT_ADDED 4U
/* The sum of the chosen counters, or of their highest values. */
int event_base_get_num_events(struct event_base* base,
                              unsigned counters);
int event_base_get_max_events(struct event_base* base,
                              unsigned counters, int clear);

/* Priority 0 is the most urgent. A new base has only that one. */
#define EVENT_MAX_PRIORITIES 256
int event_base_priority_init(struct event_base* base,
                             int npriorities);
int event_base_get_npriorities(struct event_base* base);

/* Gives a timeval to pass to event_add in place of `duration`.
 * Timers added with it share one list, and one slot of the heap. */
const struct timeval* event_base_init_common_timeout(
    struct event_base* base, const struct timeval* duration);

/* Inside a callback: the wall clock when the last wait ended. */
int event_base_gettimeofday_cached(struct event_base* base,
                                   struct timeval* tv);
int event_base_update_cache_time(struct event_base* base);
int event_gettime_monotonic(struct event_base* base,
                            struct timeval* tv);

/* Visits each pending or active event until `visit` gives non-zero,
 * and returns that. `visit` must not change the base. */
typedef int (*event_base_foreach_event_cb)(const struct event_base*,
                                           const struct event*,
                                           void*);
int event_base_foreach_event(struct event_base* base,
                             event_base_foreach_event_cb visit,
                             void* arg);
void event_base_dump_events(struct event_base* base, FILE* output);

void event_base_active_by_fd(struct event_base* base,
                             evutil_socket_t fd, short events);
void event_base_active_by_signal(struct event_base* base, int sig);
/* The event whose callback is running, or null. */
struct event* event_base_get_running_event(struct event_base* base);

/* ---- Configuration ---- */

enum event_base_config_flag {
  EVENT_BASE_FLAG_NOLOCK = 0x01,       /* one thread only */
  EVENT_BASE_FLAG_IGNORE_ENV = 0x02,   /* no EVENT_ variables */
  EVENT_BASE_FLAG_STARTUP_IOCP = 0x04, /* for Windows; no effect */
  EVENT_BASE_FLAG_NO_CACHE_TIME = 0x08,
  EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST = 0x10,
  EVENT_BASE_FLAG_PRECISE_TIMER = 0x20
};

struct event_config* event_config_new(void);
void event_config_free(struct event_config* cfg);
int event_config_avoid_method(struct event_config* cfg,
                              const char* method);
int event_config_require_features(struct event_config* cfg,
                                  int features);
int event_config_set_flag(struct event_config* cfg, int flag);
int event_config_set_num_cpus_hint(struct event_config* cfg,
                                   int cpus);
/* From priority `min_priority` on, makes the loop look for new
 * events after that long (null: no limit) or after that many
 * callbacks (negative: no limit). */
int event_config_set_max_dispatch_interval(
    struct event_config* cfg, const struct timeval* max_interval,
    int max_callbacks, int min_priority);

/* ---- The loop ---- */

#define EVLOOP_ONCE 0x01     /* stop once some callbacks have run */
#define EVLOOP_NONBLOCK 0x02 /* stop instead of sleeping */
#define EVLOOP_NO_EXIT_ON_EMPTY 0x04 /* go on with no events */

/* 0 if told to stop, 1 if no events are left, -1 on failure. */
int event_base_loop(struct event_base* base, int flags);
int event_base_dispatch(struct event_base* base);
/* Stops the loop after the iteration in which `tv` runs out. */
int event_base_loopexit(struct event_base* base,
                        const struct timeval* tv);
/* Stops the loop as soon as the running callback returns. */
int event_base_loopbreak(struct event_base* base);
/* Starts a new iteration as soon as that callback returns. */
int event_base_loopcontinue(struct event_base* base);
int event_base_got_exit(struct event_base* base);
int event_base_got_break(struct event_base* base);

/* ---- Events ---- */

#define EV_TIMEOUT 0x01  /* the deadline has passed */
#define EV_READ 0x02     /* reading would not block */
#define EV_WRITE 0x04    /* writing would not block */
#define EV_SIGNAL 0x08   /* the fd is a signal's number */
#define EV_PERSIST 0x10  /* stay added after the callback */
#define EV_ET 0x20       /* report changes, not states */
#define EV_FINALIZE 0x40 /* event_del never blocks */
#define EV_CLOSED 0x80   /* the peer has closed its end */

typedef void (*event_callback_fn)(evutil_socket_t fd, short what,
                                  void* arg);

/* Null on failure. */
struct event* event_new(struct event_base* base, evutil_socket_t fd,
                        short events, event_callback_fn callback,
                        void* arg);
/* As event_new, in the caller's memory. Never on a pending event.
 */
int event_assign(struct event* ev, struct event_base* base,
                 evutil_socket_t fd, short events,
                 event_callback_fn callback, void* arg);
void event_free(struct event* ev);
/* As `arg`, stands for the event that is being made. */
void* event_self_cbarg(void);
int event_base_set(struct event_base* base, struct event* ev);
/* One callback, with an event that the library makes and frees. */
int event_base_once(struct event_base* base, evutil_socket_t fd,
                    short events, event_callback_fn callback,
                    void* arg, const struct timeval* tv);

/* Makes the event pending, for at most `tv` if that is not null. */
int event_add(struct event* ev, const struct timeval* tv);
int event_remove_timer(struct event* ev);
/* Makes it neither pending nor active. If another thread is running
 * its callback, waits for that, unless it has EV_FINALIZE. */
int event_del(struct event* ev);
int event_del_block(struct event* ev);
int event_del_noblock(struct event* ev);
/* Queues the callback as though `res` had happened. */
void event_active(struct event* ev, int res, short ncalls);
/* Which of `events` it is pending or active for. */
int event_pending(const struct event* ev, short events,
                  struct timeval* tv);
int event_initialized(const struct event* ev);
int event_priority_set(struct event* ev, int priority);

/* Deletes the event, and has the loop call `finalizer` once its
 * callback can no longer be running. `flags` must be 0. */
typedef void (*event_finalize_callback_fn)(struct event*, void*);
int event_finalize(unsigned flags, struct event* ev,
                   event_finalize_callback_fn finalizer);
int event_free_finalize(unsigned flags, struct event* ev,
                        event_finalize_callback_fn finalizer);

evutil_socket_t event_get_fd(const struct event* ev);
struct event_base* event_get_base(const struct event* ev);
short event_get_events(const struct event* ev);
event_callback_fn event_get_callback(const struct event* ev);
void* event_get_callback_arg(const struct event* ev);
int event_get_priority(const struct event* ev);
/* Any of the outputs may be null. */
void event_get_assignment(const struct event* ev,
                          struct event_base** base,
                          evutil_socket_t* fd, short* events,
                          event_callback_fn* callback, void** arg);
size_t event_get_struct_event_size(void);
#define event_get_signal(ev) ((int)event_get_fd(ev))

/* A timer is an event with no descriptor and no conditions. */
#define evtimer_new(base, cb, arg) \
  event_new((base), -1, 0, (cb), (arg))
#define evtimer_assign(ev, base, cb, arg) \
  event_assign((ev), (base), -1, 0, (cb), (arg))
#define evtimer_add(ev, tv) event_add((ev), (tv))
#define evtimer_del(ev) event_del(ev)
#define evtimer_pending(ev, tv) \
  event_pending((ev), EV_TIMEOUT, (tv))
#define evtimer_initialized(ev) event_initialized(ev)

#define evsignal_new(base, sig, cb, arg) \
  event_new((base), (sig), EV_SIGNAL | EV_PERSIST, (cb), (arg))
#define evsignal_assign(ev, base, sig, cb, arg)                   \
  event_assign((ev), (base), (sig), EV_SIGNAL | EV_PERSIST, (cb), \
               (arg))
#define evsignal_add(ev, tv) event_add((ev), (tv))
#define evsignal_del(ev) event_del(ev)
#define evsignal_pending(ev, tv) \
  event_pending((ev), EV_SIGNAL, (tv))
#define evsignal_initialized(ev) event_initialized(ev)

/* A user event waits for nothing but event_active. */
#define evuser_new(base, cb, arg) \
  event_new((base), -1, 0, (cb), (arg))
#define evuser_trigger(ev) event_active((ev), 0, 0)
#define evuser_del(ev) event_del(ev)
#define evuser_pending(ev, tv) event_pending((ev), 0, (tv))
#define evuser_initialized(ev) event_initialized(ev)

/* ---- The whole process ---- */

#define LIBEVENT_VERSION EVENT__VERSION
#define LIBEVENT_VERSION_NUMBER EVENT__NUMERIC_VERSION
const char* event_get_version(void);
ev_uint32_t event_get_version_number(void);

/* Aborts on common misuse. Call it before making any base. */
void event_enable_debug_mode(void);
/* Tells debug mode that this memory is no longer an event. */
void event_debug_unassign(struct event* ev);

#define EVENT_DBG_NONE 0
#define EVENT_DBG_ALL 0xffffffffu
void event_enable_debug_logging(ev_uint32_t which);

#define EVENT_LOG_DEBUG 0
#define EVENT_LOG_MSG 1
#define EVENT_LOG_WARN 2
#define EVENT_LOG_ERR 3
#define _EVENT_LOG_DEBUG EVENT_LOG_DEBUG
#define _EVENT_LOG_MSG EVENT_LOG_MSG
#define _EVENT_LOG_WARN EVENT_LOG_WARN
#define _EVENT_LOG_ERR EVENT_LOG_ERR
/* Takes the lines that would go to stderr. */
typedef void (*event_log_cb)(int severity, const char* message);
void event_set_log_callback(event_log_cb callback);
/* Is called just before the library ends the process. */
typedef void (*event_fatal_cb)(int code);
void event_set_fatal_callback(event_fatal_cb callback);

/* Replaces the allocator. Call it before anything else. */
#define EVENT_SET_MEM_FUNCTIONS_IMPLEMENTED
void event_set_mem_functions(void* (*malloc_fn)(size_t),
                             void* (*realloc_fn)(void*, size_t),
                             void (*free_fn)(void*));

/* Frees what belongs to no base. Call nothing after it. */
void libevent_global_shutdown(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
