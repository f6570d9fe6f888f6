// event_add_nolock_ is where an event becomes pending. It can be
// called on an event in any state, from any thread, so most of it
// is about what may already be true. It is one long function in
// libevent's event.c; here each of its parts has a name, and the
// function itself is at the bottom.
#include "modern/internal/assertion.h"
#include "modern/internal/debug_mode.h"
#include "modern/internal/events.h"
#include "modern/internal/notify.h"
#include "modern/internal/queues.h"
#include "modern/internal/timeouts.h"

namespace loopscope {
namespace {

// A time as a step carries it.
Duration plain(const event& ev, const timeval* tv) {
  if (!tv) return {};
  const bool tagged = is_common_timeout(*ev.ev_base, *tv);
  return to_duration(tagged ? untagged(*tv) : *tv);
}

// The two costly checks are made only if the program asked.
void check_assumptions(const event& ev, const timeval* tv) {
  const event_base& base = *ev.ev_base;
  if (event_base_assert_locked(base)) {
    trace(Step::add_lock_asserted, ev);
  } else {
    trace(Step::add_lock_unchecked, ev);
  }
  if (event_debug_assert_is_setup_(ev)) {
    trace(Step::add_setup_asserted, ev);
  } else {
    trace(Step::add_setup_unchecked, ev);
  }
  if (event_debug_logging_mask_) [[unlikely]] {
    event_debugx("event_add: %p, fd %d, wants 0x%x%s, calls %p",
                 static_cast<const void*>(&ev), ev.ev_fd,
                 ev.ev_events & io_conditions,
                 tv ? ", with a timeout" : "",
                 reinterpret_cast<void*>(ev_callback(ev)));
  }
  EVUTIL_ASSERT(!(ev_flags(ev) & ~EVLIST_ALL));
}

// Two things can fail: growing the heap, and registering. Spare
// room in the heap harms nobody, so that comes first, and neither
// failure leaves anything to undo. A common timeout reserves too:
// its list's internal timer may need the slot.
bool reserve_heap_slot(event& ev, const timeval* tv) {
  const TraceFrame frame;
  min_heap& heap = ev.ev_base->timeheap;
  if (!tv || (ev_flags(ev) & EVLIST_TIMEOUT)) {
    trace(Step::add_slot_unneeded, ev, tv != nullptr);
    return true;
  }
  if (min_heap_reserve(heap, heap.n + 1) == -1) {
    trace(Step::add_slot_refused, ev);
    return false;
  }
  trace(Step::add_slot_reserved, ev);
  return true;
}

// While a signal event's callback runs, the loop is counting down
// its calls through ev_ncalls and ev_pncalls. Another thread must
// not change those under it.
void wait_for_signal_callback(event& ev) {
  const TraceFrame frame;
  if ((ev.ev_events & EV_SIGNAL) && runs_in_another_thread(ev)) {
    trace(Step::add_must_wait, ev);
    wait_for_callback(ev);
  } else {
    trace(Step::add_need_not_wait, ev);
  }
}

// Has the event's descriptor or signal watched, unless it is. An
// active event is assumed to be, which is wrong for one that has
// just timed out: that one is silently left unregistered.
EvmapResult register_interest(event& ev) {
  const TraceFrame frame;
  if (!(ev.ev_events & (io_conditions | EV_SIGNAL))) {
    trace(Step::add_nothing_to_watch, ev);
    return EvmapResult::unchanged;
  }
  if (ev_flags(ev) & (EVLIST_INSERTED | queued_flags)) {
    trace(Step::add_registration_skipped, ev);
    return EvmapResult::unchanged;
  }

  EvmapResult result{};
  if (ev.ev_events & io_conditions) {
    trace(Step::add_registers_io, ev);
    result = evmap_io_add_(ev);
  } else {
    trace(Step::add_registers_signal, ev);
    result = evmap_signal_add_(ev);
  }

  if (result == EvmapResult::failed) {
    trace(Step::add_evmap_failed, ev);
    return result;
  }
  if (result == EvmapResult::changed) {
    trace(Step::add_evmap_changed, ev);
  } else {
    trace(Step::add_evmap_unchanged, ev);
  }
  event_queue_insert_inserted(ev);
  return result;
}

// A deadline is used up once it passes, so a persistent event also
// keeps the duration. An absolute time comes from the library, as
// it re-arms the event, and must not replace that.
void remember_interval(event& ev, timeval tv, bool is_absolute) {
  if (ev_closure(ev) == EV_CLOSURE_EVENT_PERSIST && !is_absolute) {
    ev_io_timeout(ev) = tv;
    trace(Step::add_interval_saved, ev, plain(ev, &tv));
  } else {
    trace(Step::add_interval_not_saved, ev);
  }
}

// An event has one deadline. Adding it again moves that; it does
// not make a second timer.
void drop_old_deadline(event& ev) {
  const TraceFrame frame;
  if (!(ev_flags(ev) & EVLIST_TIMEOUT)) {
    trace(Step::add_no_old_deadline, ev);
  } else if (ev.ev_base->use_reinsert_timeout) {
    trace(Step::add_old_deadline_left, ev);
  } else {
    trace(Step::add_old_deadline_dropped, ev);
    event_queue_remove_timeout(ev);
  }
}

// The old deadline may have passed already, with the callback still
// in its queue. The caller has just asked for more time, so telling
// it that time is up would be wrong.
void cancel_timeout_activation(event& ev) {
  const TraceFrame frame;
  if (!(ev_flags(ev) & EVLIST_ACTIVE) ||
      !(ev.ev_res & EV_TIMEOUT)) {
    trace(Step::add_nothing_to_cancel, ev);
    return;
  }
  trace(Step::add_activation_cancelled, ev);
  // A precaution only: activation has already nulled ev_pncalls.
  if (!stop_countdown(ev)) trace(Step::add_no_countdown, ev);
  event_queue_remove_active(*ev.ev_base, ev.ev_evcallback);
}

// The heap compares moments, so a duration must become one.
void set_deadline(event& ev, timeval tv, bool is_absolute,
                  timeval now) {
  if (is_absolute) {
    ev.ev_timeout = tv;
    trace(Step::add_deadline_absolute, ev, plain(ev, &tv));
  } else if (is_common_timeout(*ev.ev_base, tv)) {
    // The tag would spoil the sum. It goes back on afterwards, so
    // that the deadline says which list holds the event.
    ev.ev_timeout = tagged_like(tv, now + untagged(tv));
    trace(Step::add_deadline_common, ev, plain(ev, &ev.ev_timeout),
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

// Files the event under its new deadline.
void insert_deadline(event& ev, timeval old_deadline) {
  const TraceFrame frame;
  if (ev_flags(ev) & EVLIST_TIMEOUT) {
    trace(Step::add_reinserts, ev);
    event_queue_reinsert_timeout(ev, old_deadline);
    return;
  }
  if (is_common_timeout(*ev.ev_base, ev.ev_timeout)) {
    trace(Step::add_inserts_in_list, ev);
  } else {
    trace(Step::add_inserts_in_heap, ev);
  }
  event_queue_insert_timeout(ev);
}

// Only the head of a common list is represented in the heap. If the
// internal timer has to move, its own add decides about waking.
void schedule_if_first(event& ev) {
  const TraceFrame frame;
  common_timeout_list& list =
      get_common_timeout_list(*ev.ev_base, ev.ev_timeout);
  if (list.events.first() == &ev) {
    trace(Step::add_first_in_list, ev);
    common_timeout_schedule(list);
  } else {
    trace(Step::add_not_first_in_list, ev);
  }
}

// A sleeping loop chose its wait by the top of the heap. Tells
// whether that wait would now be too long.
bool shortens_the_wait(const event& ev, timeval now) {
  const event* top = min_heap_top(ev.ev_base->timeheap);
  if (top == &ev) {
    trace(Step::add_now_earliest, ev);
    return true;
  }
  // The loop should be awake already. If it is not, the machine
  // was suspended, and the kernel's timeout stood still meanwhile.
  if (top && top->ev_timeout < now) {
    trace(Step::add_earliest_overdue, ev, to_duration(now));
    return true;
  }
  trace(Step::add_not_earliest, ev);
  return false;
}

// All that a timeout involves. Nothing here can fail. Tells whether
// a sleeping loop would have to wake.
bool arm_timeout(event& ev, timeval tv, bool is_absolute) {
  const TraceFrame frame;
  remember_interval(ev, tv, is_absolute);
  drop_old_deadline(ev);
  cancel_timeout_activation(ev);

  const timeval old_deadline = ev.ev_timeout;
  const timeval now = gettime(*ev.ev_base);
  set_deadline(ev, tv, is_absolute, now);
  insert_deadline(ev, old_deadline);

  if (!is_common_timeout(*ev.ev_base, ev.ev_timeout))
    return shortens_the_wait(ev, now);
  schedule_if_first(ev);
  return false;
}

// A wake-up costs two system calls and an iteration, so it is sent
// only if the loop has something to learn, and may be asleep.
void wake_loop_if_needed(const event& ev, bool notify) {
  const TraceFrame frame;
  if (!notify) {
    trace(Step::add_no_news_for_loop, ev);
  } else if (!evbase_need_notify(*ev.ev_base)) {
    trace(Step::add_loop_not_asleep, ev);
  } else {
    trace(Step::add_wakes_loop, ev);
    evthread_notify_base(*ev.ev_base);
  }
}

}  // namespace

// Makes the event pending: for its descriptor or signal if it has
// one, and until `tv` if that is given. Gives 0, or -1 with the
// event as it was.
int event_add_nolock_(event& ev, const timeval* tv,
                      int tv_is_absolute) {
  const TraceFrame frame(Cause::adding);
  trace(Step::add_begins, ev, plain(ev, tv),
        tv ? 1 + !!tv_is_absolute : 0);
  check_assumptions(ev, tv);

  // Its callback has been replaced by a finalizer, and its memory
  // may be about to go. It must not get onto any list again.
  if (ev_flags(ev) & EVLIST_FINALIZING) {
    trace(Step::add_refused_finalizing, ev);
    return -1;
  }
  trace(Step::add_not_finalizing, ev);

  if (!reserve_heap_slot(ev, tv)) return -1;
  wait_for_signal_callback(ev);

  const EvmapResult registered = register_interest(ev);
  event_debug_note_(ev, DebugRecord::added);
  if (registered == EvmapResult::failed) return -1;

  // `notify`: has anything changed that a sleeping loop must know?
  bool notify = registered == EvmapResult::changed;
  if (tv) {
    notify |= arm_timeout(ev, *tv, tv_is_absolute);
  } else {
    trace(Step::add_no_timeout, ev);
  }
  wake_loop_if_needed(ev, notify);
  return 0;
}

}  // namespace loopscope

using namespace loopscope;

// The public form takes the lock, and its time is a duration.
int event_add(event* ev, const timeval* tv) {
  const TraceFrame frame(Cause::adding);
  if (!ev->ev_base) {
    warn_no_base(*ev, "event_add");
    return -1;
  }
  const BaseLock lock(*ev->ev_base);
  return event_add_nolock_(*ev, tv, false);
}
