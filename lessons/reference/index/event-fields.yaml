# struct event, its fields, and the bits that they hold.
format: 1
groups:
  - kind: struct
    about: event
    upstream: {classic: event.h, modern: include/event2/event_struct.h}
    names:
      event:
        also: struct event
        does: One thing to wait for, and the function to call when it happens. One type serves for descriptors, signals and timers. The program owns the memory, which must last while the event is added.
        classic: 05-struct-event / event_set
        modern: modern-calls / event_set
      event_callback:
        also: ev_evcallback
        modern: modern-calls / activated

  - kind: field
    about: event
    upstream: {classic: event.h, modern: include/event2/event_struct.h}
    names:
      ev_next:
        about: [event queue, intrusive list]
        does: The event's place on the base's `eventqueue`, while it is registered.
        classic: 06-flags / eventqueue_joined
      ev_active_next:
        also: evcb_active_next
        about: [active queue, intrusive list]
        ours: {modern: evcb_active_next}
        does: The event's place on an active queue, while its callback is owed.
        classic: 16-priorities / activated
        modern: modern-calls / activated
      ev_signal_next:
        about: [signal event, intrusive list]
        does: The event's place among the events of its signal.
        classic: 14-signal-pair / signal_list_joined
        modern: modern-calls / evmap_signal_joined
      ev_io_next:
        about: [evmap, intrusive list]
        modern: 18-evmap / evmap_io_joined
      ev_next_with_common_timeout:
        about: [common timeout, intrusive list]
        does: The event's place on a common-timeout list. It shares its memory with `min_heap_idx`.
        modern: 20-repeating-timeouts / common_joined
      ev_timeout_pos:
        about: [min-heap, common timeout]
        modern: 20-repeating-timeouts / heap_pushed
      min_heap_idx:
        about: min-heap
        does: The event's slot in the timer heap, or -1 outside it. It lets `event_del` find the event there without a search.
        classic: 08-heap / heap_pushed
        modern: modern-calls / heap_pushed
      ev_base:
        about: base
        does: The base that the event belongs to. It is why `event_add` needs no base as an argument.
        classic: 03-reactor-roles / event_set
        modern: modern-calls / event_set
      ev_fd:
        about: file descriptor
        does: The descriptor to watch, or a signal's number. A timer has -1 only by convention.
        classic: classic-calls / event_set
        modern: modern-calls / event_set
      ev_events:
        about: condition
        does: The conditions that the event waits for, with `EV_PERSIST` if it has that. It does not change.
        classic: 05-struct-event / event_set
        modern: modern-calls / event_set
      ev_res:
        about: condition
        does: The conditions that happened. They are set when the event becomes active, and passed to its callback.
        classic: 05-struct-event / result_set
        modern: modern-calls / result_set
      ev_flags:
        also: evcb_flags
        about: flag
        ours: {modern: evcb_flags}
        does: The `EVLIST_` bits, which say which of the base's structures the event is in now.
        classic: 06-flags / flag_set
        modern: modern-calls / flag_set
      ev_pri:
        also: evcb_pri
        about: priority
        ours: {modern: evcb_pri}
        does: The number of the active queue that the event joins. A lower number runs first.
        classic: 16-priorities / priority_set
        modern: modern-calls / priority_set
      ev_callback:
        also: [evcb_callback, evcb_cb_union]
        about: callback
        ours: {modern: evcb_callback}
        does: The function to call. It is given `ev_fd`, `ev_res` and `ev_arg`.
        classic: 01-first-timer / callback
        modern: modern-calls / callback
      ev_arg:
        also: evcb_arg
        about: callback
        ours: {modern: evcb_arg}
        does: The program's own pointer, which is passed to the callback and never looked into.
        classic: 01-first-timer / callback
        modern: modern-calls / callback
      ev_closure:
        also: evcb_closure
        about: closure
        ours: evcb_closure
        does: How the loop is to call the event. It is one of the `EV_CLOSURE_` values, chosen when the event is set up.
        modern: 20-repeating-timeouts / closure_chosen
      evcb_selfcb:
        about: deferred callback
        does: The function of a callback that has no event round it. It shares its memory with `ev_callback`.
        modern: modern-adding / deferred_set_up
      evcb_evfinalize:
        also: evcb_cbfinalize
        about: finalizer
        does: The finalizer, which overwrites the callback. `evcb_cbfinalize` is the same for a callback with no event.
        modern: 22-finalizing / finalizer_installed
      ev_timeout:
        about: deadline
        does: The event's deadline on the base's clock, and so its key in the heap. It is a moment, and not the length of time that was passed to `event_add`.
        classic: 07-deadlines / deadline_set
        modern: modern-calls / deadline_set
      ev_io_timeout:
        also: ev_io
        about: repeating timeout
        ours: event_struct.h ev_io
        does: The interval at which a persistent event's timeout repeats. It is the `ev_timeout` inside the arm `ev_io`.
        modern: 20-repeating-timeouts / add_interval_saved
      ev_:
        does: A union of what only a descriptor's event needs (`ev_io`) and what only a signal's needs (`ev_signal`). An event never watches both.
        modern: modern-calls / add_interval_saved
      ev_ncalls:
        about: countdown
        does: How many calls the event is still owed. It counts down. In 2.1 only a signal event has it.
        classic: 15-signal-counters / countdown_ticked with value 1
        modern: modern-calls / countdown_ticked with value 1
      ev_pncalls:
        about: countdown
        does: While the loop is calling the event several times, this points at the loop's own local count. `event_del` zeroes that count to stop the calls.
        classic: 15-signal-counters / countdown_zeroed
        modern: modern-calls / countdown_started

  - kind: flag
    about: condition
    upstream: {classic: event.h, modern: include/event2/event.h}
    names:
      EV_TIMEOUT:
        about: [condition, timeout]
        does: The deadline has passed. It is reported to a callback, and need not be asked for. Passing a time to `event_add` is enough.
        classic: 05-struct-event / result_set with value 1
        modern: modern-calls / result_set with value 1
      EV_READ:
        about: [condition, readable]
        does: Reading the descriptor would not block.
        classic: 10-echo-server / descriptor_ready with value 2
        modern: modern-calls / descriptor_ready with value 2
      EV_WRITE:
        about: [condition, writable]
        does: Writing to the descriptor would not block.
        classic: 12-back-pressure / descriptor_ready with value 4
        modern: modern-back-ends / descriptor_ready with value 4
      EV_SIGNAL:
        about: [condition, signal event]
        does: The signal whose number is in `ev_fd` has arrived. It cannot be combined with `EV_READ` or `EV_WRITE`.
        classic: 05-struct-event / result_set with value 8
        modern: modern-calls / result_set with value 8
      EV_PERSIST:
        about: persistent
        does: {classic: "The event stays registered when its callback runs. A timeout still deletes it.", modern: "The event stays registered when its callback runs, and its timeout repeats."}
        classic: 11-persist / persistent_kept
        modern: modern-calls / dequeued_only
      EV_ET:
        about: edge-triggered
        does: Report a descriptor when something new happens, and not for as long as it is ready. Only epoll can.
        modern: modern-back-ends / event_set with value 0x22
      EV_FINALIZE:
        about: finalizer
        does: '`event_del` does not wait for this event''s callback in another thread. Free such an event with `event_free_finalize`.'
        modern: modern-threads / del_does_not_wait with value 0
      EV_CLOSED:
        about: hang-up
        does: The other side has closed its end. It is reported without reading up to the end.
        modern: modern-back-ends / event_set with value 0x80

  - kind: flag
    about: flag
    upstream: {classic: event.h, modern: include/event2/event_struct.h}
    names:
      EVLIST_TIMEOUT:
        does: The event has a deadline now, and so is in the heap or, in 2.1, on a common-timeout list. Any kind of event can have it.
        classic: 06-flags / gains TIMEOUT
        modern: modern-calls / gains TIMEOUT
      EVLIST_INSERTED:
        about: [flag, registered]
        does: The event's descriptor or signal is being watched.
        classic: 06-flags / gains INSERTED
        modern: modern-calls / gains INSERTED
      EVLIST_SIGNAL:
        does: Never set or tested. A signal event gets `EVLIST_INSERTED`, like any other that is watched.
        classic: classic-calls / signal_list_joined, then gains INSERTED
        modern: modern-calls / evmap_signal_joined, then gains INSERTED
      EVLIST_ACTIVE:
        about: [flag, active]
        does: The event is on an active queue. The bit is cleared before its callback starts.
        classic: 06-flags / gains ACTIVE
        modern: modern-calls / gains ACTIVE
      EVLIST_INTERNAL:
        about: [flag, internal event]
        does: The event is the library's own, and does not keep the loop alive.
        classic: 06-flags / marked_internal
        modern: modern-calls / made_internal
      EVLIST_ACTIVE_LATER:
        about: [flag, deferred callback]
        does: The callback is on the later queue, and becomes active in the next iteration.
        modern: modern-adding / later_joined
      EVLIST_FINALIZING:
        about: [flag, finalizer]
        does: Only the event's finalizer is left. Adding it fails, and deleting or activating it does nothing.
        modern: 22-finalizing / finalizing_marked
      EVLIST_INIT:
        about: [flag, initialized]
        does: The event has been set up. The bit stays through all adding and deleting.
        classic: 06-flags / event_set
        modern: modern-calls / event_set
      EVLIST_ALL:
        does: Every bit that `ev_flags` may have. `event_add` aborts if it finds another, which catches some events that were never set up.
        classic: 06-flags / step in event_add
        modern: modern-calls / add_begins

  - kind: constant
    about: closure
    upstream: event-internal.h
    names:
      EV_CLOSURE_EVENT:
        does: Call the event's callback once.
        modern: 20-repeating-timeouts / closure_chosen with value 0
      EV_CLOSURE_EVENT_SIGNAL:
        does: Call it `ev_ncalls` times. Every signal event has this closure, even a persistent one.
        modern: modern-calls / closure_chosen with value 1
      EV_CLOSURE_EVENT_PERSIST:
        does: Set the next deadline, and then call it.
        modern: 20-repeating-timeouts / closure_chosen with value 2
      EV_CLOSURE_CB_SELF:
        does: Call a callback that has no event round it.
        modern: modern-adding / deferred_set_up
      EV_CLOSURE_EVENT_FINALIZE:
        also: EV_CLOSURE_CB_FINALIZE
        does: Call the event's finalizer. `EV_CLOSURE_CB_FINALIZE` does so for a callback with no event.
        modern: modern-calls / finalizer_installed with value 5
      EV_CLOSURE_EVENT_FINALIZE_FREE:
        does: Call the event's finalizer, and then free the event.
        modern: modern-calls / finalizer_installed with value 6
