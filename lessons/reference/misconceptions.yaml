# What is often said of libevent and is not so. Lessons refer to these by number, so never renumber.
format: 1
misconceptions:
  - number: 1
    title: USE_REINSERT_TIMEOUT retries after 50 ms
    about: [min-heap, timeout]
    belief: With `USE_REINSERT_TIMEOUT`, adding a timer that is already added tries again 50 ms later.
    truth: Nothing is delayed or retried. `USE_REINSERT_TIMEOUT` is a compile-time switch that no build turns on. It only moves a timer within the heap, where otherwise it would be taken out and put back.
    look: The switch is on. `moved` was added for 1 s and then for 8 ms. It is called once, at 8 ms.
    run: modern-adding / `moved` is called
    panels: [heap, queues]
  - number: 2
    title: ev_ncalls counts the calls made
    about: [countdown]
    belief: '`ev_ncalls` goes up by one each time the callback runs.'
    truth: It goes *down*. `ev_ncalls` is the number of calls still owed, and in 2.1 only a signal event has it.
    look: The signal was raised three times. Its callback sees 2, then 1, then 0.
    run: classic-signals / prints "ev_ncalls is 0"
    panels: [signals, queues]
  - number: 3
    title: ev_pncalls points at ev_ncalls
    about: [countdown]
    belief: '`ev_pncalls` is simply the address of `ev_ncalls`.'
    truth: It points at a local variable of the function that makes the calls. That count is outside the event, so it survives a callback that deletes and frees its own event.
    look: The callback compares the two addresses.
    run: classic-signals / prints "ev_pncalls =="
    panels: [signals, queues]
  - number: 4
    title: Zeroing the countdown stops the loop
    about: [countdown, event loop]
    belief: Writing 0 through `ev_pncalls` breaks out of the event loop.
    truth: It only cancels the remaining calls of that one event. The loop goes on to the next.
    look: '`quit` was owed three calls, and deletes itself in the first. Step on, and `goes_on` is still called.'
    run: classic-signals / countdown_zeroed
    panels: [signals, queues]
  - number: 5
    title: EV_PERSIST keeps the loop from ending
    about: [persistent, loopbreak]
    belief: An event with `EV_PERSIST` is one that never leaves the loop or ends it.
    truth: '`EV_PERSIST` only keeps the event registered when its callback runs. It has no say in when the loop stops, and in 1.4 a timeout deletes even a persistent event.'
    look: A persistent signal event has called `event_loopbreak`. The loop returns, with that event still registered.
    run: classic-signals / break_requested, then loop returns
    panels: [flags, queues]
  - number: 6
    title: A persistent event stays active
    about: [persistent, active, closure]
    belief: A persistent event stays on the active queue after its callback, and all such events have `EV_CLOSURE_EVENT_PERSIST`.
    truth: It stays *pending*. Like any event, it leaves the active queue before its callback starts. A persistent signal event has `EV_CLOSURE_EVENT_SIGNAL`, so its timeout never repeats.
    look: '`on_read` is persistent, and its callback is running. It is INSERTED and not ACTIVE, and the queue is empty.'
    run: classic-back-ends / `on_read` is called
    panels: [flags, queues]
  - number: 7
    title: Any I/O event registers the signal pair
    about: [socket pair, registered]
    belief: The reading end of the signal pair is registered as soon as you add any event that is not a timer.
    truth: '`ev_signal` is added along with the first *signal* event of a base, and is never removed. A program without signals never watches the pair.'
    look: '`on_read` has been watched for some time. The pair is only watched now, as the first signal event is added.'
    run: classic-signals / is watched in evsignal_add
    panels: [signals, descriptors]
  - number: 8
    title: EVLIST_INTERNAL marks signal events
    about: [internal event, flag]
    belief: An event with `EVLIST_INTERNAL` is a signal event.
    truth: '`EVLIST_INTERNAL` marks the events that the library adds for itself, which must not keep the loop alive. They are the reader of the signal pair and, in 2.1, the wake-up and the timers of common-timeout lists.'
    look: The program's signal event has 0x82, without INTERNAL. Only `ev_signal`, which reads a socket, has that bit.
    run: classic-signals / prints "counting's flags"
    panels: [flags]
  - number: 9
    title: The heap holds the time of adding
    about: [deadline, min-heap]
    belief: The top of the heap holds the time at which its timer was added, and it fires when that is less than now.
    truth: '`ev_timeout` holds the *deadline*, which is the time of adding plus the timeout. The timer is due when that is now or earlier.'
    look: '`ring` was added at 0 for 1 s. The clock reads exactly its deadline, and it is due.'
    run: 01-first-timer / is due
    panels: [heap, queues]
  - number: 10
    title: libevent wakes the process's main thread
    about: [loop thread, wake-up]
    belief: 2.1 waits for the main thread, and notifies the main thread.
    truth: When libevent says "main thread" it means whichever thread is running the loop of that base. It keeps that thread's id in `th_owner_id`.
    look: Here the loop runs in a second thread. It is the process's main thread that does the waking.
    run: modern-threads / add_wakes_loop
    panels: [threads]
  - number: 11
    title: Adding waits until the loop is idle
    about: [thread, signal event]
    belief: '`event_add` from another thread first makes sure that the loop thread is not running a callback.'
    truth: It waits in one case only, for a *signal* event whose *own* callback is running in another thread. That protects `ev_ncalls` and `ev_pncalls`.
    look: The callback of `slow_timer` is running, and adding it does not wait. Later, adding `slow_signal` does.
    run: modern-threads / `slow_timer` is called, then add_need_not_wait
    panels: [threads]
  - number: 12
    title: current_event_waiters counts events
    about: [condition variable, base lock]
    belief: '`current_event_waiters` counts the events that are waiting, and the base lock is held while they wait.'
    truth: '`current_event_waiters` counts *threads*, and each lets the lock go while it waits. Otherwise the loop thread could never take the lock again to end the wait.'
    look: The main thread begins to wait for a callback, and nobody holds the lock.
    run: modern-threads / callback_awaited
    panels: [threads]
  - number: 13
    title: An absolute timeout is a date
    about: [deadline, monotonic clock]
    belief: An absolute timeout is a date and a time of day.
    truth: It is a reading of the base's monotonic clock, which knows no dates. Only the library passes one, from `event_persist_closure` and `common_timeout_schedule`.
    look: The next deadline of `tick` is passed as an absolute time. It is just its last deadline plus 8 ms.
    run: modern-adding / add_deadline_absolute
    panels: [heap]
  - number: 14
    title: EVENT_BASE_ASSERT_LOCKED takes the lock
    about: [base lock, nolock]
    belief: '`EVENT_BASE_ASSERT_LOCKED` makes sure that the lock is held.'
    truth: '`EVENT_BASE_ASSERT_LOCKED` never takes the lock. It does not even look at it unless `evthread_enable_lock_debugging` was called.'
    look: This base has no lock at all, and `event_add_nolock_` goes straight past the assertion.
    run: modern-adding / add_lock_unchecked
    panels: [heap]
  - number: 15
    title: Debug mode turns on the debug log
    about: [debug mode]
    belief: Debug mode turns on the library's debug messages and its assertions.
    truth: '`event_enable_debug_mode` only watches for the misuse of events. Messages are turned on by `event_enable_debug_logging`, and assertions when the library is compiled.'
    look: Debug mode is on, and nothing has been logged. Lines only come once logging is on too.
    run: modern-process / prints "with logging on"
    panels: [heap]
  - number: 16
    title: The add log prints EV_TIMEOUT from ev_events
    about: [condition, timeout]
    belief: The debug line of `event_add` shows `EV_TIMEOUT` when the event has that bit.
    truth: It shows `EV_TIMEOUT` when a time was passed. A timer has no bit at all in `ev_events`.
    look: The timer waits for no condition, yet the logged line mentions a timeout. Where ours says "with a timeout", libevent's says `EV_TIMEOUT`.
    run: modern-process / prints "with a timeout"
    panels: [heap]
  - number: 17
    title: 2.1 has a queue of inserted events
    about: [event queue, evmap]
    belief: In 2.1, `event_queue_insert_inserted` appends the event to a queue of inserted events.
    truth: That list was the `eventqueue` of 1.4. `event_queue_insert_inserted` only sets a bit and raises a count. It is the evmap that holds the event.
    look: Read the function. It changes the flag and the count, and links nothing.
    run: modern-calls / gains INSERTED
    panels: [flags, descriptors]
  - number: 18
    title: Adding an active event triggers it
    about: [active, timeout]
    belief: When `event_add` finds the event active it triggers it, or else always takes it off the queue.
    truth: It *cancels* the queued call, and only if that call is for a timeout. A call that is queued for `EV_READ` stays.
    look: '`queued` was active with `EV_TIMEOUT`, and is being given a new timeout.'
    run: modern-adding / add_activation_cancelled
    panels: [flags, queues]
  - number: 19
    title: Adding again stops a series of calls
    about: [countdown, signal event]
    belief: That same test in `event_add` checks whether a signal has fired, and stops the calls that are being made for it.
    truth: It checks whether the event *wants* a signal, and its stop can never be reached. An event that is being called is not active, and activating one nulls `ev_pncalls`. Only `event_del` stops a series.
    look: '`sig` was owed three calls, and added itself again in the first. All three are made.'
    run: modern-adding / prints "call 3 of 3"
    panels: [queues]
  - number: 20
    title: Timers are kept in a sorted queue
    about: [min-heap, tie]
    belief: Timers go into a queue in the order of their timeouts.
    truth: They go into a binary heap, which only knows its earliest. Equal deadlines do not keep the order of adding. Only the lists of common timeouts are sorted.
    look: Five timers were added with one deadline, from `t0` to `t4`. They are queued as 0, 4, 3, 2, 1.
    run: classic-timers / queue is chosen
    panels: [queues]
  - number: 21
    title: Equal timeouts share a common list
    about: [common timeout]
    belief: '`event_add` finds the common-timeout list by comparing durations.'
    truth: The number of the list is hidden in the `tv_usec` that `event_base_init_common_timeout` gave you. A plain time of the same length goes into the heap.
    look: '`tagged` and `plain` were both added for 1 s. Only `tagged` is on the list.'
    run: modern-adding / `plain` enters the heap
    panels: [heap, common-timeouts]
  - number: 22
    title: One iteration serves every queue
    about: [active queue, priority, starvation]
    belief: '`event_process_active` runs the callbacks of all the active queues.'
    truth: '`event_process_active` serves one priority, and then the loop polls again. 1.4 finishes that queue first. 2.1 leaves it as soon as something more urgent becomes active.'
    look: The loop has finished one queue. Events are waiting in another, yet it goes back to the kernel.
    run: 16-priorities / queue_emptied, then wait_zero_active
    panels: [queues]
  - number: 23
    title: timeout_correct sets the system time
    about: [time correction, wall clock]
    belief: '`timeout_correct` puts the system time right.'
    truth: '`timeout_correct` changes no clock. If the wall clock has gone back, it moves the deadlines back with it. With a monotonic clock, as Linux always has, it does nothing.'
    look: This run was refused the monotonic clock, and its wall clock was set back. The deadline follows.
    run: classic-timers / deadline_corrected
    panels: [heap]
  - number: 24
    title: event_gotsig means a signal came
    about: [signal]
    belief: '`event_gotsig` is set when libevent has received a signal.'
    truth: The library never sets it. `event_gotsig` is an old hook for the program's own signal handlers.
    look: Three signals have been delivered, and it is still 0.
    run: classic-signals / prints "event_gotsig is"
    panels: [signals]
  - number: 25
    title: The byte delivers the signal
    half_true: true
    about: [socket pair, EINTR, signal counter]
    belief: In 1.4, the byte on the signal pair is what ends the wait and gets the signal delivered.
    truth: Usually the wait ends with `EINTR`, and it is `evsigcaught` that delivers the signal. The byte is for a signal that comes just before the wait. In 2.1 the byte does carry the signal.
    look: The signal came during the wait. Its callback is running, and the byte is still in the pair.
    run: classic-signals / wait is interrupted, then callback
    panels: [signals, queues]
  - number: 26
    title: Expiry only moves a timer to the queue
    half_true: true
    about: [due, registered]
    belief: When its time is up, an event moves from the heap to the active queue.
    truth: '`timeout_process` first deletes it completely. So its descriptor is no longer watched, and any readiness found in the same iteration is forgotten.'
    look: '`on_write` was writable and due at once. It is told only of the timeout.'
    run: classic-timers / prints "told only"
    panels: [descriptors, queues]
  - number: 27
    title: A timer is known by fd -1 and EVLIST_TIMEOUT
    half_true: true
    about: [timer, flag]
    belief: A timer is an event whose descriptor is -1, and `EVLIST_TIMEOUT` is the mark of one.
    truth: The -1 in `ev_fd` is only a habit. `EVLIST_TIMEOUT` means that an event has a deadline now, whatever else it waits for.
    look: '`on_77` has descriptor 77 and no conditions, and works as a timer.'
    run: classic-timers / `on_77` is due
    panels: [heap, flags]
  - number: 28
    title: One handler is installed for all signals
    half_true: true
    about: [signal handler, disposition, socket pair]
    belief: libevent installs its handler for every signal, and creates the pair with `SOCK_NONBLOCK` and `FD_CLOSEONEXEC`.
    truth: There is one handler, but it is installed only for the signals that have an event. 1.4 sets both properties of the pair afterwards, with `fcntl`. `FD_CLOSEONEXEC` is a macro of libevent's, and no flag.
    look: The handler is installed now, by the first `event_add` of a signal event, and for that signal alone.
    run: classic-signals / handler_installed
    panels: [signals]
  - number: 29
    title: A finalizing event is about to be freed
    half_true: true
    about: [finalizer, pending]
    belief: An event is active, suspended or waiting, and one that is finalizing is about to be freed.
    truth: No event is ever suspended. `event_finalize` frees nothing, and only `event_free_finalize` does.
    look: The finalizer has run, and the event is still there, with INIT and FINALIZING.
    run: modern-calls / prints "reader's flags"
    panels: [flags]
