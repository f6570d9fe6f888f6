# The functions that set up, add, delete and activate events.
format: 1
groups:
  - kind: function
    about: event
    upstream: event.c
    names:
      event_set:
        ours: {classic: event_set.cpp event_set}
        does: Sets up an event for `current_base`, with its descriptor, conditions and callback. Nothing is watched until `event_add`. Never call it on a pending event.
        classic: 05-struct-event / event_set in event_set
        modern: modern-process / event_set in event_set
      event_assign:
        does: Sets up an event in the caller's own memory, with its base, descriptor, conditions and callback. It overwrites the links too, so never call it on a pending event.
        modern: modern-calls / event_set in event_assign
      event_new:
        does: Allocates an event, and sets it up as `event_assign` does. Null on failure.
        modern: modern-calls / event_set in event_new
      event_free:
        does: Deletes an event that `event_new` made, and frees it. It is safe inside the event's own callback.
        modern: modern-calls / event_freed in event_free
      event_self_cbarg:
        does: As the argument of a callback, it stands for the event that is being made, which has no address yet.
        modern: modern-calls / event_set in event_new
      event_base_set:
        does: Moves an event that is not added to another base.
        classic: classic-calls
        modern: modern-calls
      event_initialized:
        upstream: {classic: event.h, modern: event.c}
        does: Whether the event has been set up. It only tests `EVLIST_INIT`, so on memory that was never cleared it may say anything.
        classic: classic-calls / prints "event_initialized"
        modern: modern-calls / prints "event_initialized"
      event_base_once:
        does: Calls back once, after a time or when a descriptor is ready, with an event that the library makes and frees. It cannot be cancelled.
        classic: classic-calls
        modern: modern-calls
      event_once:
        does: '`event_base_once` on `current_base`.'
        classic: classic-calls
        modern: modern-process
      event_once_cb:
        does: The callback of the event that `event_base_once` makes. It calls the program's function, and then frees the event.
        classic: classic-calls
        modern: modern-calls

  - kind: function
    about: pending
    upstream: event.c
    names:
      event_add:
        does: Makes the event pending. Its descriptor or signal is watched, and a timeout, if one is given, becomes its deadline and replaces any earlier one.
        classic: 06-flags / deadline_set in event_add
        modern: modern-calls / add_begins in event_add
      event_add_nolock_:
        also: event_add_internal
        does: Does the work of `event_add`, for a caller that holds the lock. It registers the event, sets its deadline, and wakes the loop if another thread's wait is now too long.
        modern: modern-calls / add_begins
      event_del:
        classic: 06-flags / flag_cleared in event_del
        modern: modern-calls / del_begins
      event_del_nolock_:
        also: event_del_internal
        does: Does the work of `event_del`, for a caller that holds the lock. It takes the event out of the heap, its queue and the evmap, and may wait for its callback.
        modern: modern-calls / flag_cleared in event_del_nolock_
      event_pending:
        does: Tells which of the given conditions the event is waiting for or is queued with. It can also give the deadline, as a time of day.
        classic: classic-calls / prints "event_pending"
        modern: modern-calls / prints "event_pending"
      event_remove_timer:
        does: Takes away an event's deadline and its repeat interval, and leaves it registered.
        modern: modern-calls / timer_removed
      event_remove_timer_nolock_:
        modern: modern-calls / timer_removed
      event_haveevents:
        does: Whether anything is left that could ever happen. If not, the loop returns 1.
        classic: 06-flags / no_events_remain
        modern: modern-calls / no_events_remain

  - kind: function
    about: flag
    upstream: event.c
    names:
      event_queue_insert:
        does: Puts an event into the heap, on `eventqueue` or on its active queue. It sets the flag that goes with that place, and raises `event_count`.
        classic: 06-flags / flag_set in event_queue_insert
      event_queue_remove:
        does: Takes an event out of the heap, `eventqueue` or its active queue, and clears the flag that goes with it.
        classic: 06-flags / flag_cleared in event_queue_remove
      event_queue_insert_inserted:
        does: Sets `EVLIST_INSERTED` and raises the count. There is no list to join any more, for the evmap holds the event.
        modern: modern-calls / gains INSERTED
      event_queue_remove_inserted:
        does: Clears `EVLIST_INSERTED` and lowers the count. There is no list to leave.
        modern: modern-calls / loses INSERTED
      event_queue_insert_active:
        does: Sets `EVLIST_ACTIVE`, and appends the callback to the queue of its priority.
        modern: modern-calls / activated
      event_queue_remove_active:
        does: Takes a callback off its active queue, and clears `EVLIST_ACTIVE`.
        modern: modern-calls / deactivated
      event_queue_insert_timeout:
        modern: modern-calls / gains TIMEOUT
      event_queue_remove_timeout:
        does: Takes an event out of the heap or its common-timeout list, and clears `EVLIST_TIMEOUT`.
        modern: modern-calls / loses TIMEOUT

  - kind: function
    about: active
    upstream: event.c
    names:
      event_active:
        classic: 06-flags / activated in event_active
        modern: modern-adding / activated in event_active
      event_active_nolock_:
        does: Records what happened in `ev_res` and queues the callback, unless it is queued already. If the event is more urgent than the queue being served, the loop will leave that queue.
        modern: modern-calls / result_set
      event_callback_activate_nolock_:
        does: Puts a callback on its active queue, and wakes the loop if it runs in another thread.
        modern: modern-calls / activated
      event_base_active_by_fd:
        modern: modern-calls / activated in event_base_active_by_fd
      event_base_active_by_signal:
        modern: modern-calls / activated in event_base_active_by_signal
      event_callback_to_event:
        modern: modern-calls / dequeued_and_deleted

  - kind: function
    about: event
    upstream: event.c
    names:
      event_get_fd:
        does: Gives the event's descriptor, its signal, or -1.
        modern: modern-calls / prints "event_get_fd"
      event_get_base:
        does: Gives the base that the event belongs to.
        modern: modern-calls / prints "event_get_base"
      event_get_events:
        does: Gives the conditions that the event waits for.
        modern: modern-calls / prints "event_get_events"
      event_get_callback:
        does: Gives the event's callback.
        modern: modern-calls / prints "event_get_callback"
      event_get_callback_arg:
        does: Gives the argument that the event's callback is passed.
        modern: modern-calls / prints "event_get_callback_arg"
      event_get_priority:
        does: Gives the number of the event's active queue.
        modern: modern-calls / prints "event_get_priority"
      event_get_assignment:
        does: Gives back all that was passed to `event_assign`. Any of the outputs may be null.
        modern: modern-calls / prints "event_get_assignment"
      event_get_struct_event_size:
        does: Gives the size of `struct event`, for a program that makes room for one without the header.
        modern: modern-calls / prints "event_get_struct_event_size"

  - kind: macro
    about: timer
    upstream: {classic: event.h, modern: include/event2/event.h}
    names:
      evtimer_set:
        also: timeout_set
        upstream: {classic: event.h, modern: include/event2/event_compat.h}
        does: '`event_set` with no descriptor and no conditions. That is all a timer is.'
        classic: 01-first-timer / event_set with index -1
        modern: modern-calls / event_set with index -1
      evtimer_new:
        also: [evtimer_assign, evuser_new]
        does: '`event_new` with no descriptor and no conditions. `evtimer_assign` does the same with `event_assign`.'
        modern: modern-calls / event_set with index -1 in event_new
      evtimer_add:
        also: [timeout_add, signal_add]
        does: Just `event_add`. So are `timeout_add`, `signal_add` and 2.1's macro `evsignal_add`.
        classic: 01-first-timer / deadline_set in event_add
        modern: modern-calls / deadline_set in event_add
      evtimer_del:
        also: [timeout_del, signal_del, evuser_del]
        does: Just `event_del`, like the other macros that end in `_del`.
        classic: 01-first-timer / flag_cleared in event_del
        modern: modern-calls / del_begins
      evtimer_pending:
        also: [timeout_pending, signal_pending, evsignal_pending, evuser_pending]
        does: '`event_pending`, asked about `EV_TIMEOUT`. The signal forms ask about `EV_SIGNAL`.'
        classic: classic-calls / prints "event_pending"
        modern: modern-calls / prints "event_pending"
      evtimer_initialized:
        also: [timeout_initialized, signal_initialized, evsignal_initialized, evuser_initialized]
        does: Just `event_initialized`.
        classic: classic-calls / prints "event_initialized"
        modern: modern-calls / prints "event_initialized"
      evuser_trigger:
        about: active
        does: '`event_active` with no conditions, for an event that waits for nothing else.'
        modern: modern-adding / activated in event_active
      signal_set:
        also: evsignal_set
        about: signal event
        upstream: {classic: event.h, modern: include/event2/event_compat.h}
        does: '`event_set` with `EV_SIGNAL` and `EV_PERSIST`, and the signal''s number in place of a descriptor.'
        classic: 14-signal-pair / event_set with value 0x18
        modern: modern-calls / event_set with value 0x18
      evsignal_new:
        also: evsignal_assign
        about: signal event
        does: '`event_new` with `EV_SIGNAL` and `EV_PERSIST`, and the signal''s number in place of a descriptor.'
        modern: modern-calls / event_set with value 0x18
      EVENT_FD:
        about: file descriptor
        upstream: {classic: event.h, modern: include/event2/event_compat.h}
        does: Gives an event's `ev_fd`.
        classic: classic-calls / prints "EVENT_FD"
        modern: modern-process / prints "EVENT_FD"
      EVENT_SIGNAL:
        about: signal event
        upstream: {classic: event.h, modern: include/event2/event_compat.h}
        does: Gives a signal event's signal, which is kept in `ev_fd`.
        classic: classic-calls / prints "EVENT_SIGNAL"
        modern: modern-process / prints "EVENT_SIGNAL"
      event_get_signal:
        about: signal event
        does: Gives a signal event's signal, which is kept in `ev_fd`.
        modern: modern-calls / prints "event_get_signal"
