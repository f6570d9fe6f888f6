// The reactor itself. Everything that one loop knows is in here.
// In libevent: event-internal.h.
#pragma once

#include <atomic>
#include <climits>

#include "modern/internal/common_timeout.h"
#include "modern/internal/eventop.h"
#include "modern/internal/evmap.h"
#include "modern/internal/evsig.h"
#include "support/min_heap.h"
#include "trace/trace.h"

namespace loopscope {

// A queue normally runs until it is empty, and meanwhile the loop
// does not look for more urgent events. These limits make it stop
// and poll.
struct DispatchLimits {
  std::optional<timeval> max_dispatch_time;  // empty: no limit
  int max_dispatch_callbacks = INT_MAX;
  // The most urgent priority that the two limits apply to.
  int limit_callbacks_after_prio = 1;
};

// A clock that never goes back. In libevent: time-internal.h.
struct evutil_monotonic_timer {
  // The kernel's clock, or empty if it has no monotonic one.
  std::optional<clockid_t> monotonic_clock;
  // Without one: the offset that is added to the wall clock to
  // cancel its steps back, and the latest result.
  timeval adjust_monotonic_clock{};
  timeval last_time{};
};

// What event_base_once allocates: libevent's struct event_once.
struct once_event {
  event ev;  // calls event_once_cb, with this struct as argument
  // Its place on the base's list of such structs.
  struct {
    once_event* tqe_next;
    once_event** tqe_prev;
  } next_once;
  event_callback_fn cb;  // the program's callback
  void* arg;             // the argument for that callback
};

}  // namespace loopscope

// The options that a base is made with.
struct event_config {
  // For each entry of `eventops`: true if it must not be used.
  std::array<bool, loopscope::eventops.size()> avoided{};
  int require_features = 0;  // EV_FEATURE_ bits
  int flags = 0;             // EVENT_BASE_FLAG_ bits
  int n_cpus_hint = 0;       // matters only on Windows
  loopscope::DispatchLimits limits;
};

struct event_base {
  // ---- Pending events: what the loop waits for ----

  // The back end's table of functions.
  const loopscope::eventop* evsel = nullptr;
  // The back end's own state, or null while none is started.
  void* evbase = nullptr;
  // Changes that the back end has not yet given to the kernel.
  loopscope::event_changelist changelist;
  // The events of each descriptor, and of each signal.
  loopscope::event_io_map io;
  loopscope::event_signal_map sigmap;
  // The pipe and the handlers through which signals reach the loop.
  loopscope::evsig_info sig;
  // The events that have deadlines, with the earliest on top.
  loopscope::min_heap timeheap;
  // Lists of timers of one duration. The first n_common_timeouts
  // entries are in use.
  loopscope::Array<loopscope::Owned<loopscope::common_timeout_list>>
      common_timeout_queues;
  int n_common_timeouts = 0;
  // The events that event_base_once has made and not yet freed.
  loopscope::TailQueue<loopscope::once_event,
                       &loopscope::once_event::next_once>
      once_events;

  // ---- Active events: callbacks that are waiting to run ----

  // One queue for each priority; queue 0 runs first. Their number
  // is libevent's nactivequeues.
  loopscope::Array<loopscope::evcallback_list> activequeues;
  // Callbacks that must wait until the next iteration.
  loopscope::evcallback_list active_later_queue;
  // How many deferred callbacks this iteration has queued.
  int n_deferreds_queued = 0;

  // ---- Counts, each with the highest value it has had ----

  // Counts flags, not events: an event that is inserted, has a
  // deadline and is active counts three times. The library's own
  // events do not count.
  int event_count = 0;
  int event_count_max = 0;
  // The entries of the active and later queues, including the
  // library's own.
  int event_count_active = 0;
  int event_count_active_max = 0;
  // While this is above 0, the loop runs even with no events.
  int virtual_event_count = 0;
  int virtual_event_count_max = 0;

  // ---- The loop ----

  bool running_loop = false;    // inside event_base_loop
  bool event_gotterm = false;   // stop after this iteration
  bool event_break = false;     // stop after this callback
  bool event_continue = false;  // poll again after this callback
  // The queue that is being served, or -1.
  int event_running_priority = -1;
  // The entry whose callback is running, or null. The callback may
  // free the entry, so this pointer is mostly only compared.
  event_callback* current_event = nullptr;
  // If that is a signal event: the loop's countdown of its calls.
  short* current_countdown = nullptr;
  // The EVENT_BASE_FLAG_ bits, and when to interrupt a long queue.
  int flags = 0;
  loopscope::DispatchLimits limits;
  // libevent's USE_REINSERT_TIMEOUT; see timeouts.cpp.
  bool use_reinsert_timeout = false;
  // The state of the random numbers that decide where poll and
  // select begin their scan.
  std::uint32_t weakrand_seed = 0;

  // ---- Time ----

  loopscope::evutil_monotonic_timer monotonic_timer;
  // While callbacks run: the time at which the last wait ended.
  std::optional<timeval> tv_cache;
  // The wall clock minus the base's clock.
  timeval tv_clock_diff{};
  // When that was last measured, in seconds on the base's clock.
  std::optional<time_t> last_updated_clock_diff;

  // ---- Threads ----

  // The lock for the whole base. Null in a base for one thread.
  void* th_base_lock = nullptr;
  // The thread that holds it, or 0. Set only under lock debugging.
  std::atomic<unsigned long> lock_holder = 0;
  // The thread that runs the loop, or that ran it last.
  unsigned long th_owner_id = 0;
  // The condition on which other threads wait for current_event's
  // callback to return, and how many are waiting.
  void* current_event_cond = nullptr;
  int current_event_waiters = 0;
  // How often such waiters have been released. With this, a waiter
  // can detect a spurious wake-up.
  unsigned current_event_releases = 0;
  // Writing to this ends the loop's wait. It is an eventfd in entry
  // 0, or else the two ends of a pipe.
  std::array<loopscope::Descriptor, 2> th_notify_fd;
  // The event that watches it, and the function that writes to it.
  event th_notify{};
  int (*th_notify_fn)(event_base& base) = nullptr;
  // True if a wake-up has been written and not yet read.
  bool is_notify_pending = false;
};

namespace loopscope {

// The base of the calls that take no base. event_init sets it.
extern event_base* current_base;

// Returns true if one of the program's events is pending or active,
// or if there is a virtual event.
inline bool event_haveevents(const event_base& base) {
  return base.event_count > 0 || base.virtual_event_count > 0;
}

// ---- The library's own callbacks ----

void evsig_cb(int fd, short what, void* arg);
void evthread_notify_drain(int fd, short what, void* arg);
void common_timeout_callback(int fd, short what, void* arg);
void event_once_cb(int fd, short what, void* arg);
void event_loopexit_cb(int fd, short what, void* arg);

}  // namespace loopscope
