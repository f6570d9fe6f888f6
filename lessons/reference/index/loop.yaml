# The loop, its callbacks and the ways in which it ends.
format: 1
groups:
  - kind: function
    about: [event loop, iteration]
    upstream: event.c
    names:
      event_base_loop:
        does: Runs the loop. Each iteration chooses how long to wait, waits, queues what is ready or due, and runs one queue of callbacks. It gives 1 when no event is left, 0 when it was told to stop, and -1 on an error.
        classic: 04-one-turn / loop_entered
        modern: modern-calls / loop_entered
      event_base_dispatch:
        does: '`event_base_loop` with no flags.'
        classic: classic-calls / loop_entered in event_base_dispatch
        modern: modern-calls / loop_entered in event_base_dispatch
      event_loop:
        does: '`event_base_loop` on `current_base`.'
        classic: classic-calls / loop_entered in event_loop
        modern: modern-process / loop_entered in event_loop
      event_dispatch:
        does: '`event_base_loop` on `current_base`, with no flags.'
        classic: 04-one-turn / loop_entered in event_dispatch
        modern: modern-process / loop_entered in event_dispatch
      event_base_loopcontinue:
        modern: modern-calls / continue_requested

  - kind: function
    about: loopexit
    upstream: event.c
    names:
      event_base_loopexit:
        classic: 17-ending
        modern: modern-calls
      event_loopexit:
        does: '`event_base_loopexit` on `current_base`.'
        classic: 17-ending
        modern: modern-process
      event_loopexit_cb:
        does: The callback of the timer that `event_base_loopexit` sets. It only sets `event_gotterm`, so the rest of its queue still runs.
        classic: 17-ending / exit_requested
        modern: modern-calls / exit_requested
      event_base_got_exit:
        does: Whether the loop last stopped because of `event_base_loopexit`.
        modern: modern-calls / prints "event_base_got_exit"

  - kind: function
    about: loopbreak
    upstream: event.c
    names:
      event_base_loopbreak:
        classic: 17-ending / break_requested
        modern: modern-calls / break_requested
      event_loopbreak:
        does: '`event_base_loopbreak` on `current_base`.'
        classic: 17-ending / break_requested in event_loopbreak
        modern: modern-process / break_requested in event_loopbreak
      event_base_got_break:
        does: Whether the loop last stopped because of `event_base_loopbreak`.
        modern: modern-calls / prints "event_base_got_break"

  - kind: function
    about: [active queue, priority]
    upstream: event.c
    names:
      event_process_active:
        classic: 16-priorities / queue_chosen
        modern: modern-calls / queue_chosen
      event_process_active_single_queue:
        modern: modern-calls / dequeued_and_deleted
      event_base_priority_init:
        does: Sets the number of priorities, and so of active queues. It fails while an event is active.
        classic: 16-priorities / priorities_set with value 3
        modern: modern-calls / priorities_set with value 3
      event_priority_init:
        does: '`event_base_priority_init` on `current_base`.'
        classic: 16-priorities / priorities_set in event_priority_init
        modern: modern-process / priorities_set in event_priority_init
      event_priority_set:
        does: Chooses the event's active queue. It fails while the event is active.
        classic: 16-priorities / priority_set
        modern: modern-calls / priority_set
      event_base_get_npriorities:
        does: Gives the number of active queues.
        modern: modern-calls / prints "event_base_get_npriorities"
      event_base_get_running_event:
        about: callback
        modern: modern-calls / prints "event_base_get_running_event"
      event_persist_closure:
        about: [repeating timeout, closure]
        does: Calls a persistent event. It sets the next deadline first, so that an `event_del` or `event_add` in the callback has the last word.
        modern: 20-repeating-timeouts / persist_on_schedule
      event_signal_closure:
        about: [countdown, closure]
        modern: modern-calls / countdown_started

  - kind: function
    about: deferred callback
    upstream: event.c
    names:
      event_active_later_:
        also: event_active_later_nolock_
        does: Queues an event for the next iteration instead of this one. No public function calls it.
        modern: modern-adding / later_joined
      event_callback_activate_later_nolock_:
        also: event_queue_insert_active_later
        does: Puts a callback on the later queue, unless it is queued already.
        modern: modern-adding / later_joined
      event_queue_make_later_events_active:
        modern: modern-adding / later_promoted
      event_deferred_cb_init_:
        modern: modern-adding / deferred_set_up
      event_deferred_cb_schedule_:
        modern: modern-adding / deferred_counted

  - kind: field
    about: event loop
    upstream: event-internal.h
    names:
      activequeues:
        about: [active queue, priority]
        classic: 16-priorities / activated
        modern: modern-calls / activated
      nactivequeues:
        about: [active queue, priority]
        ours: {modern: activequeues}
        does: How many priorities the base has, and so how many active queues.
        classic: 16-priorities / priorities_set
        modern: modern-calls / priorities_set
      event_gotterm:
        about: loopexit
        does: Tells the loop to stop before its next iteration. The timer of `event_base_loopexit` sets it.
        classic: 17-ending / exit_requested
        modern: modern-calls / exit_requested
      event_break:
        about: loopbreak
        does: Tells the loop to stop as soon as the running callback returns. `event_base_loopbreak` sets it.
        classic: 17-ending / break_requested
        modern: modern-calls / break_requested
      event_continue:
        about: pre-emption
        does: Tells the loop to poll again as soon as the running callback returns. A more urgent activation sets it, and so does `event_base_loopcontinue`.
        modern: modern-calls / continue_obeyed
      event_running_priority:
        about: priority
        modern: modern-calls / serving_begins
      running_loop:
        does: Set while a thread is inside `event_base_loop`. A second call is refused.
        modern: modern-calls / loop_claimed
      current_event:
        about: callback
        modern: modern-calls / current_event_set
      active_later_queue:
        about: deferred callback
        modern: modern-adding / later_joined
      n_deferreds_queued:
        also: MAX_DEFERREDS_QUEUED
        about: deferred callback
        modern: modern-adding / deferred_counted
      max_dispatch_callbacks:
        also: [max_dispatch_time, limit_callbacks_after_prio]
        about: starvation
        does: After this many callbacks of one queue, or after `max_dispatch_time`, the loop polls again. The limits apply from priority `limit_callbacks_after_prio` on.
        modern: modern-back-ends / callback_limit_reached

  - kind: variable
    about: signal
    upstream: event.c
    names:
      event_gotsig:
        does: An old hook. A program's own signal handler may set it, and the loop then calls `event_sigcb`. The library never sets it.
        classic: classic-signals / gotsig_obeyed
      event_sigcb:
        does: The function that the loop calls when the program has raised `event_gotsig`. If it gives -1, so does the loop.
        classic: classic-signals / sigcb_failed

  - kind: flag
    about: event loop
    upstream: {classic: event.h, modern: include/event2/event.h}
    names:
      EVLOOP_ONCE:
        does: Wait until something is active, and return once nothing is active any more.
        classic: classic-calls / once_satisfied
        modern: modern-calls / once_satisfied
      EVLOOP_NONBLOCK:
        does: Never sleep, and return when a look finds nothing ready.
        classic: classic-calls / nonblock_satisfied
        modern: modern-calls / nonblock_satisfied
      EVLOOP_NO_EXIT_ON_EMPTY:
        does: Go on even with no events, as a loop must whose work comes from other threads.
        modern: modern-calls / empty_loop_goes_on

  - kind: constant
    about: priority
    upstream: include/event2/event.h
    names:
      EVENT_MAX_PRIORITIES:
        does: A base must have fewer priorities than this, for `ev_pri` is one byte.
        modern: modern-calls / priorities_set with value 3
