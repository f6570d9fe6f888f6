// The reactor itself. Everything that one loop knows is in here
// (event-internal.h).
#pragma once

#include <atomic>

#include "modern/internal/eventop.h"
#include "modern/internal/clock.h"
#include "modern/internal/common_timeout.h"
#include "modern/internal/config.h"
#include "modern/internal/event_fields.h"
#include "modern/internal/evmap.h"
#include "modern/internal/evsig.h"
#include "modern/internal/once.h"
#include "support/min_heap.h"
#include "trace/trace.h"

struct event_base {
  // ---- What is being waited for ----

  // The back end's description, and the back end.
  const loopscope::eventop* evsel = nullptr;
  loopscope::Owned<loopscope::Backend> evbase;
  // The events of each descriptor, and of each signal.
  loopscope::event_io_map io;
  loopscope::event_signal_map sigmap;
  // How signals reach the loop.
  loopscope::evsig_info sig;
  // The events with deadlines, earliest on top.
  loopscope::min_heap timeheap;
  // Lists of timers of one duration. The first n_common_timeouts
  // entries are in use.
  loopscope::Array<loopscope::Owned<loopscope::common_timeout_list>>
      common_timeout_queues;
  int n_common_timeouts = 0;
  // The events that event_base_once made and has yet to free.
  loopscope::once_event_list once_events;

  // ---- What has happened and is waiting for its callback ----

  // One queue for each priority; 0 is served first. Their number is
  // libevent's nactivequeues.
  loopscope::Array<loopscope::evcallback_list> activequeues;
  // Callbacks that must sit out the present iteration.
  loopscope::evcallback_list active_later_queue;
  // How many deferred callbacks this iteration has admitted.
  int n_deferreds_queued = 0;

  // ---- Counts, each with the highest value it has had ----

  // Memberships, not events: one that is inserted, timed and active
  // counts three times. The library's own events do not count.
  int event_count = 0;
  int event_count_max = 0;
  // Entries of the active and later queues, the library's too.
  int event_count_active = 0;
  int event_count_active_max = 0;
  // Reasons to keep the loop alive that are not events.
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
  // free it, so this is for comparing with.
  event_callback* current_event = nullptr;
  // The EVENT_BASE_FLAG_ bits, and when to interrupt a long queue.
  int flags = 0;
  loopscope::DispatchLimits limits;
  // Upstream's USE_REINSERT_TIMEOUT; see timeouts.h.
  bool use_reinsert_timeout = false;
  // Decides where poll and select begin their scan.
  std::uint32_t weakrand_seed = 0;

  // ---- Time ----

  loopscope::evutil_monotonic_timer monotonic_timer;
  // The time when the last wait ended, while callbacks run.
  std::optional<timeval> tv_cache;
  // The wall clock minus the base's clock, and the second on the
  // base's clock at which that was last measured.
  timeval tv_clock_diff{};
  std::optional<time_t> last_updated_clock_diff;

  // ---- Threads ----

  // Guards all of the base. Null in a base for one thread.
  void* th_base_lock = nullptr;
  // Who holds it, or 0. Kept only under lock debugging.
  std::atomic<unsigned long> lock_holder = 0;
  // The thread that runs the loop, or last did.
  unsigned long th_owner_id = 0;
  // Where other threads wait for current_event's callback to
  // return, and how many are waiting.
  void* current_event_cond = nullptr;
  int current_event_waiters = 0;
  // Goes up whenever such waiters are released, so that they can
  // tell that from waking by accident.
  unsigned current_event_releases = 0;
  // Writing to this ends the loop's wait: an eventfd in entry 0, or
  // else the two ends of a pipe.
  std::array<loopscope::Descriptor, 2> th_notify_fd;
  // The event that watches it, and the function that writes to it.
  event th_notify{};
  int (*th_notify_fn)(event_base& base) = nullptr;
  // A wake-up has been written and not yet read.
  bool is_notify_pending = false;
};

namespace loopscope {

// The base of the calls that name none, set by event_init.
extern event_base* current_base;

// Whether anything is left that could ever happen (event.c).
inline bool event_haveevents(const event_base& base) {
  return base.event_count > 0 || base.virtual_event_count > 0;
}

// For a step about a queue entry, which may not be a whole event.
inline Subject about(const event_base& base,
                     const event_callback& evcb) {
  return {&evcb, &base};
}

// Starts the back end that `evsel` names, with the signal pipe.
[[nodiscard]] bool start_backend(event_base& base);

// Undoes that, and restores the signal handlers.
void stop_backend(event_base& base);

}  // namespace loopscope
