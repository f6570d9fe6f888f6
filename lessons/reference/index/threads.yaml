# The lock, the wake-up and finalizers, which only 2.1 has.
format: 1
groups:
  - kind: function
    about: thread
    upstream: evthread.c
    names:
      evthread_use_pthreads:
        upstream: evthread_pthread.c
        does: Gives the library the locks, condition variables and thread ids of pthreads. Bases made from now on can be used from any thread.
        modern: modern-threads / prints "evthread_use_pthreads"
      evthread_set_lock_callbacks:
        about: base lock
        does: Gives the library the functions with which to make, take and release locks. Null takes them away.
        modern: modern-threads / prints "evthread_set_lock_callbacks"
      evthread_set_condition_callbacks:
        about: condition variable
        does: Gives the library the functions with which to wait on a condition variable and to signal it. Null takes them away.
        modern: modern-threads / prints "evthread_set_condition_callbacks"
      evthread_set_id_callback:
        about: loop thread
        does: Gives the library a function that tells threads apart.
        modern: modern-threads / prints "evthread_set_id_callback"
      evthread_enable_lock_debugging:
        also: evthread_enable_lock_debuging
        about: base lock
        modern: modern-threads / add_lock_asserted

  - kind: constant
    about: base lock
    upstream: include/event2/thread.h
    names:
      EVTHREAD_LOCKTYPE_RECURSIVE:
        also: EVTHREAD_LOCKTYPE_READWRITE
        does: A kind of lock that the library may ask the lock callbacks for. The base lock is of neither kind.
        modern: 21-threads / lock_created
      EVTHREAD_TRY:
        also: [EVTHREAD_READ, EVTHREAD_WRITE]
        does: Ways of taking a lock, which the lock callbacks are passed. The base lock is always taken plainly, with 0.
        modern: 21-threads / lock_acquired

  - kind: macro
    about: base lock
    upstream: evthread-internal.h
    names:
      EVBASE_ACQUIRE_LOCK:
        ours: evbase_acquire_lock
        does: Takes the base lock, if the base has one.
        modern: 21-threads / lock_acquired
      EVBASE_RELEASE_LOCK:
        ours: evbase_release_lock
        does: Lets the base lock go, if the base has one.
        modern: 21-threads / lock_released
      EVENT_BASE_ASSERT_LOCKED:
        about: [base lock, nolock]
        upstream: event.c
        ours: event_base_assert_locked
        does: Under lock debugging, aborts unless the caller holds the base lock. Otherwise it does nothing, and it never locks.
        modern: modern-threads / add_lock_asserted
      EVBASE_IN_THREAD:
        about: loop thread
        ours: evbase_in_thread
        does: Whether the caller is the thread that runs the base's loop.
        modern: modern-threads / add_must_wait
      EVBASE_NEED_NOTIFY:
        about: wake-up
        ours: evbase_need_notify
        does: Whether the loop might be asleep. It is not if it is not running, or if the caller is its own thread.
        modern: 21-threads / add_wakes_loop

  - kind: field
    about: thread
    upstream: event-internal.h
    names:
      th_base_lock:
        about: base lock
        modern: 21-threads / lock_acquired
      th_owner_id:
        about: loop thread
        modern: 21-threads / loop_claimed on thread 1
      current_event_cond:
        about: condition variable
        does: Where other threads wait for the callback of `current_event` to return.
        modern: 21-threads / callback_awaited
      current_event_waiters:
        about: condition variable
        does: How many threads are waiting on `current_event_cond`.
        modern: 21-threads / callback_awaited
      th_notify_fd:
        about: [wake-up, eventfd]
        modern: 21-threads / notify_written
      th_notify:
        about: [wake-up, internal event]
        does: The library's own event that watches `th_notify_fd`.
        modern: 21-threads / th_notify_ready
      th_notify_fn:
        about: wake-up
        does: The function that writes to `th_notify_fd`. It is null in a base that cannot be woken.
        modern: 21-threads / notify_written
      is_notify_pending:
        about: wake-up
        modern: 21-threads / notify_pending_set

  - kind: function
    about: wake-up
    upstream: event.c
    names:
      evthread_make_base_notifiable:
        modern: 21-threads / notify_opened
      evthread_notify_base:
        modern: 21-threads / notify_pending_set
      evthread_notify_base_eventfd:
        also: evthread_notify_base_default
        about: [wake-up, eventfd]
        does: Writes to the eventfd, which ends the loop's wait. `evthread_notify_base_default` does the same with a pipe.
        modern: 21-threads / notify_written
      evthread_notify_drain_eventfd:
        also: evthread_notify_drain_default
        ours: evthread_notify_drain
        modern: 21-threads / notify_drained

  - kind: function
    about: finalizer
    upstream: event.c
    names:
      event_del_block:
        about: thread
        does: '`event_del` that always waits for the event''s callback in another thread, even with `EV_FINALIZE`.'
        modern: 21-threads / del_must_wait
      event_del_noblock:
        about: [thread, deadlock]
        does: '`event_del` that never waits. The callback may still be running when it returns.'
        modern: modern-calls / del_begins in event_del_noblock
      event_finalize:
        does: Deletes the event, and has the loop call a finalizer once its callback can no longer be running. It frees nothing.
        modern: 22-finalizing / finalizer_installed with value 5
      event_free_finalize:
        does: '`event_finalize`, after which the loop frees the event too.'
        modern: modern-calls / finalizer_installed with value 6

  - kind: constant
    about: thread
    upstream: event-internal.h
    names:
      EVENT_DEL_NOBLOCK:
        does: Tells `event_del_nolock_` never to wait for a callback in another thread.
        modern: modern-calls / del_begins in event_del_noblock
      EVENT_DEL_BLOCK:
        does: Tells `event_del_nolock_` always to wait for a callback in another thread.
        modern: 21-threads / del_must_wait
      EVENT_DEL_AUTOBLOCK:
        also: EVENT_DEL_EVEN_IF_FINALIZING
        does: Tells `event_del_nolock_` to wait unless the event has `EV_FINALIZE`. `EVENT_DEL_EVEN_IF_FINALIZING` also cancels a finalizer.
        modern: modern-threads / del_does_not_wait with value 0
