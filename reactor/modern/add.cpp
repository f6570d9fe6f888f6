// Adding an event makes it pending: the loop then waits for its
// descriptor, its signal or its deadline. The event may be in any
// state and the caller may be any thread, so most of the code tests
// what is already true. In libevent: event.c, where
// event_add_nolock_ is one long function. Here its parts have
// names, and follow it in the order in which they run.
#include "modern/internal/queues.h"
#include "trace/values.h"

using namespace loopscope;

// Takes the base's lock and adds the event. `tv` is a timeout,
// relative to now, or null. Returns 0, or -1 on failure.
int event_add(event* ev, const timeval* tv) {
  const TraceFrame frame(Cause::adding);
  if (!has_base(*ev, "event_add")) return -1;
  const BaseLock lock(*ev->ev_base);
  return event_add_nolock_(*ev, tv, false);
}

namespace loopscope {

static void check_before_add(const event& ev, const timeval* tv);
static bool reserve_heap_slot(const event& ev);
static EvmapResult register_interest(event& ev);
static bool set_timeout(event& ev, timeval tv, bool is_absolute);
static void cancel_timeout_activation(event& ev);
static void set_deadline(event& ev, timeval tv, bool is_absolute,
                         timeval now);
static void insert_deadline(event& ev, timeval old_deadline);
static void schedule_if_first(const event& ev);
static bool shortens_the_wait(const event& ev, timeval now);
static void wake_loop_after_add(const event& ev);

// Registers the event's descriptor or signal, if it has one, and
// sets its deadline, if `tv` is given. Returns 0, or -1 with the
// event unchanged. The caller holds the base's lock.
int event_add_nolock_(event& ev, const timeval* tv,
                      int tv_is_absolute) {
  const TraceFrame frame(Cause::adding);
  trace<-3, -2>(Step::add_begins, ev, traced_time(ev, tv),
                traced_time_kind(tv, tv_is_absolute));

  // 1. Check. An event that is being finalized may be freed soon,
  // so it must not join any list.
  check_before_add(ev, tv);
  const bool finalizing = ev.ev_flags & EVLIST_FINALIZING;
  trace_if(!finalizing, Step::add_not_finalizing, ev);
  if (finalizing) {
    trace(Step::add_refused_finalizing, ev);
    return -1;
  }

  // 2. Reserve a heap slot. Only this and registering can fail. An
  // unused slot does no harm, so this comes first, and neither
  // failure leaves anything to undo.
  const bool needs_slot = tv && !(ev.ev_flags & EVLIST_TIMEOUT);
  trace_if(!needs_slot, Step::add_slot_unneeded, ev, tv != nullptr);
  if (needs_slot && !reserve_heap_slot(ev)) return -1;

  // While a signal event's callback runs, the loop uses its
  // ev_ncalls and ev_pncalls. Another thread must not change them.
  const bool must_wait =
      (ev.ev_events & EV_SIGNAL) && runs_in_another_thread(ev);
  trace_if(!must_wait, Step::add_need_not_wait, ev);
  if (must_wait) {
    trace(Step::add_must_wait, ev);
    wait_for_callback(ev);
  }

  // 3. Register the descriptor or signal. `notify` records whether
  // anything has changed that a sleeping loop must know.
  const EvmapResult res = register_interest(ev);
  event_debug_note_add_(ev);
  if (res == EvmapResult::failed) return -1;
  bool notify = res == EvmapResult::changed;

  // 4. Set the deadline. Without `tv`, an old deadline stays.
  trace_if(!tv, Step::add_no_timeout, ev);
  if (tv) notify |= set_timeout(ev, *tv, tv_is_absolute);

  // 5. Wake the loop.
  trace_if(!notify, Step::add_no_news_for_loop, ev);
  if (notify) wake_loop_after_add(ev);
  return 0;
}

// Aborts if the caller or the event is not as it must be, and logs
// the call. The first two checks and the log are slow, so each is
// off until the program turns it on.
static void check_before_add(const event& ev, const timeval* tv) {
  event_base_assert_locked(*ev.ev_base);
  trace(lock_is_checked(*ev.ev_base) ? Step::add_lock_asserted
                                     : Step::add_lock_unchecked,
        ev);
  event_debug_assert_is_setup_(ev);
  trace(event_debug_mode_on_ ? Step::add_setup_asserted
                             : Step::add_setup_unchecked,
        ev);
  if (event_debug_logging_mask_) [[unlikely]] {
    event_debugx("event_add: %p, fd %d, wants 0x%x%s, calls %p",
                 static_cast<const void*>(&ev), ev.ev_fd,
                 ev.ev_events & io_conditions,
                 tv ? ", with a timeout" : "",
                 reinterpret_cast<void*>(ev.ev_callback));
  }
  EVUTIL_ASSERT(!(ev.ev_flags & ~EVLIST_ALL));
}

// Makes room in the heap for one more event. Returns false if there
// is no memory. A common timeout needs the room too, for the
// internal timer of its list.
static bool reserve_heap_slot(const event& ev) {
  const TraceFrame frame;
  min_heap& heap = ev.ev_base->timeheap;
  const bool ok = min_heap_reserve(heap, heap.n + 1) != -1;
  trace(ok ? Step::add_slot_reserved : Step::add_slot_refused, ev);
  return ok;
}

// Puts the event in the evmap, unless it is a pure timer or is
// there already. Returns the evmap's result.
static EvmapResult register_interest(event& ev) {
  const TraceFrame frame;
  if (!(ev.ev_events & (io_conditions | EV_SIGNAL))) {
    trace(Step::add_nothing_to_watch, ev);
    return EvmapResult::unchanged;
  }
  // An active event is assumed to be registered. That is false for
  // one that has just timed out, which then stays unregistered.
  if (ev.ev_flags & (EVLIST_INSERTED | queued_flags)) {
    trace(Step::add_registration_skipped, ev);
    return EvmapResult::unchanged;
  }

  EvmapResult res{};
  if (ev.ev_events & io_conditions) {
    trace(Step::add_registers_io, ev);
    res = evmap_io_add_(ev);
    trace(traced_outcome(res), ev);
  } else {
    trace<1>(Step::add_registers_signal, ev);
    res = evmap_signal_add_(ev);
    trace(traced_outcome(res), ev);
  }
  if (res != EvmapResult::failed) event_queue_insert_inserted(ev);
  return res;
}

// Replaces the event's deadline. Returns true if a sleeping loop
// must wake to choose a shorter wait. Nothing here can fail.
static bool set_timeout(event& ev, timeval tv, bool is_absolute) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;

  // A persistent event keeps its timeout, to repeat it. An absolute
  // time is not an interval: the library passes one to re-arm.
  const bool repeats = ev.ev_closure == EV_CLOSURE_EVENT_PERSIST;
  trace_if<2>(!repeats || is_absolute, Step::add_interval_not_saved,
              ev);
  if (repeats && !is_absolute) {
    ev.ev_io_timeout = tv;
    trace(Step::add_interval_saved, ev, traced_time(ev, &tv));
  }

  // An event has one deadline, so the old one is removed.
  const bool had_deadline = ev.ev_flags & EVLIST_TIMEOUT;
  const bool reinserts = had_deadline && base.use_reinsert_timeout;
  trace_if<2>(!had_deadline, Step::add_no_old_deadline, ev);
  trace_if(reinserts, Step::add_old_deadline_left, ev);
  if (had_deadline && !reinserts) {
    trace(Step::add_old_deadline_dropped, ev);
    event_queue_remove_timeout(ev);
  }
  cancel_timeout_activation(ev);

  const timeval old_deadline = ev.ev_timeout;
  const timeval now = gettime(base);
  set_deadline(ev, tv, is_absolute, now);
  insert_deadline(ev, old_deadline);

  if (!is_common_timeout(base, ev.ev_timeout))
    return shortens_the_wait(ev, now);
  schedule_if_first(ev);
  return false;
}

// Takes the event off its active queue if it is there because its
// old deadline passed. The caller has just asked for more time, so
// the callback must not be told that the time is up.
static void cancel_timeout_activation(event& ev) {
  const TraceFrame frame;
  const bool timed_out =
      (ev.ev_flags & EVLIST_ACTIVE) && (ev.ev_res & EV_TIMEOUT);
  trace<-2, -1>(timed_out ? Step::add_activation_cancelled
                          : Step::add_nothing_to_cancel,
                ev);
  if (!timed_out) return;

  // Never true in practice: activation sets ev_pncalls to null.
  trace_if(!has_countdown(ev), Step::add_no_countdown, ev);
  if (has_countdown(ev)) stop_countdown(ev);
  event_queue_remove_active(*ev.ev_base, ev.ev_evcallback);
}

// Stores the absolute deadline in ev_timeout. A relative timeout is
// added to the present time.
static void set_deadline(event& ev, timeval tv, bool is_absolute,
                         timeval now) {
  if (is_absolute) {
    ev.ev_timeout = tv;
    trace(Step::add_deadline_absolute, ev, traced_deadline(ev));
  } else if (is_common_timeout(*ev.ev_base, tv)) {
    // The tag is removed for the sum. It is then put back, so that
    // the deadline says which list holds the event.
    ev.ev_timeout = tagged_like(tv, now + untagged(tv));
    trace(Step::add_deadline_common, ev, traced_deadline(ev),
          common_timeout_idx(tv));
  } else {
    ev.ev_timeout = now + tv;
    trace(Step::deadline_set, ev, to_duration(ev.ev_timeout));
  }
  if (event_debug_logging_mask_) [[unlikely]] {
    event_debugx("event_add: %p is due at %ld.%06ld",
                 static_cast<void*>(&ev), ev.ev_timeout.tv_sec,
                 untagged(ev.ev_timeout).tv_usec);
  }
}

// Puts the event in the heap, or on its common-timeout list. It can
// still be in one of them only with USE_REINSERT_TIMEOUT.
static void insert_deadline(event& ev, timeval old_deadline) {
  const TraceFrame frame;
  if (ev.ev_flags & EVLIST_TIMEOUT) {
    trace<1>(Step::add_reinserts, ev);
    event_queue_reinsert_timeout(ev, old_deadline);
  } else {
    trace<1>(traced_destination(ev), ev);
    event_queue_insert_timeout(ev);
  }
}

// Moves the internal timer of a common-timeout list, if the event
// is now first on that list. That is a second add, which decides
// for itself whether to wake the loop.
static void schedule_if_first(const event& ev) {
  const TraceFrame frame;
  common_timeout_list& list =
      get_common_timeout_list(*ev.ev_base, ev.ev_timeout);
  const bool is_first = list.events.first() == &ev;
  trace_if(!is_first, Step::add_not_first_in_list, ev);
  if (is_first) {
    trace(Step::add_first_in_list, ev);
    common_timeout_schedule(list);
  }
}

// Returns true if a sleeping loop would now sleep too long. The
// loop chose its wait from the top of the heap.
static bool shortens_the_wait(const event& ev, timeval now) {
  const event* top = min_heap_top(ev.ev_base->timeheap);
  trace_if(top == &ev, Step::add_now_earliest, ev);
  if (top == &ev) return true;

  // If the top is overdue, the loop should be awake already. It is
  // not if the machine was suspended, which pauses the wait.
  const bool overdue = top && top->ev_timeout < now;
  trace_if<-1>(overdue, Step::add_earliest_overdue, ev,
               to_duration(now));
  trace_if<-3>(!overdue, Step::add_not_earliest, ev);
  return overdue;
}

// Wakes the loop if it may be asleep in another thread. A wake-up
// costs two system calls and an iteration, so it is never sent to a
// loop that is known to be awake.
static void wake_loop_after_add(const event& ev) {
  const TraceFrame frame;
  const bool may_be_asleep = evbase_need_notify(*ev.ev_base);
  trace_if(!may_be_asleep, Step::add_loop_not_asleep, ev);
  if (may_be_asleep) {
    trace(Step::add_wakes_loop, ev);
    evthread_notify_base(*ev.ev_base);
  }
}

}  // namespace loopscope
