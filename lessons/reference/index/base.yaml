# Making, configuring and freeing a base.
format: 1
groups:
  - kind: struct
    about: [base, reactor]
    upstream: event-internal.h
    names:
      event_base:
        also: struct event_base
        does: The reactor. It holds the back end, the timer heap, the active queues and all else that one loop knows.
        classic: 03-reactor-roles / base_new
        modern: modern-calls / base_new
      event_config:
        does: Wishes for a base that is yet to be made, such as its flags and the back ends to avoid.
        modern: modern-calls / base_configured

  - kind: variable
    about: base
    upstream: event.c
    names:
      current_base:
        also: event_global_current_base_
        does: The base of the calls that name none, such as `event_dispatch`. `event_init` sets it.
        classic: 03-reactor-roles / current_base_set
        modern: modern-process / current_base_set

  - kind: function
    about: base
    upstream: event.c
    names:
      event_base_new:
        does: Makes a reactor, with the best back end that works, an empty heap and one active queue.
        classic: 03-reactor-roles / base_new
        modern: modern-calls / base_new
      event_init:
        does: Makes a base, and makes it `current_base`.
        classic: 03-reactor-roles / current_base_set
        modern: modern-process / current_base_set
      event_base_new_with_config:
        does: Makes a base. It chooses a clock and the best back end that the configuration allows and, if threads are enabled, makes a lock and a wake-up. Null on failure.
        modern: modern-calls / base_configured
      event_base_free:
        classic: classic-calls / base_free_begins
        modern: modern-calls / base_free_begins
      event_base_free_nofinalize:
        does: '`event_base_free` without running the finalizers that are still queued.'
        modern: modern-process / base_free_begins in event_base_free_nofinalize
      event_reinit:
        classic: classic-calls / reinit_begins
        modern: modern-calls / reinit_begins
      event_base_get_num_events:
        does: Gives the sum of the chosen counters. They are chosen with the `EVENT_BASE_COUNT_` bits.
        modern: modern-calls / prints "event_base_get_num_events"
      event_base_get_max_events:
        does: Gives the highest values that the chosen counters have had, and can reset them.
        modern: modern-calls / prints "event_base_get_max_events"
      event_base_foreach_event:
        does: Calls a function for each pending or active event, until it gives something other than 0. The lock is held throughout.
        modern: modern-calls / prints "event_base_foreach_event"
      event_base_dump_events:
        does: Prints the base's pending and active events, for a person to read.
        modern: modern-calls / prints "event_base_dump_events"
      event_base_add_virtual_:
        does: Keeps the loop alive for work that goes on somewhere else. A virtual event is only a count.
        modern: modern-adding / virtual_count_set with value 1
      event_base_del_virtual_:
        does: Undoes `event_base_add_virtual_`. Without the last one, a sleeping loop may have to return.
        modern: modern-adding / virtual_count_set with value 0
      event_config_new:
        does: Makes an empty configuration, for `event_base_new_with_config`.
        modern: modern-back-ends / prints "event_config_new"
      event_config_free:
        does: Frees a configuration. A base copies what it needs, so this may follow at once.
        modern: modern-back-ends / prints "event_config_free"
      event_config_set_flag:
        does: Adds `EVENT_BASE_FLAG_` bits to a configuration.
        modern: modern-back-ends / prints "event_config_set_flag"
      event_config_set_num_cpus_hint:
        does: Stores a number of processors, which only Windows uses.
        modern: modern-back-ends / prints "event_config_set_num_cpus_hint"
      event_config_avoid_method:
        does: Rules out a back end, by its name.
        modern: modern-back-ends / backend_unwanted with index 1
      event_config_require_features:
        does: Rules out the back ends that lack any of these `EV_FEATURE_` bits.
        modern: modern-back-ends / backend_unwanted with index 0
      event_config_set_max_dispatch_interval:
        about: starvation
        modern: modern-back-ends / callback_limit_reached

  - kind: field
    about: base
    upstream: event-internal.h
    names:
      event_count:
        also: event_count_max
        classic: 03-reactor-roles / event_count_raised
        modern: modern-calls / event_count_raised
      event_count_active:
        also: event_count_active_max
        about: active queue
        classic: 16-priorities / active_count_raised
        modern: modern-calls / active_count_raised
      virtual_event_count:
        also: virtual_event_count_max
        modern: modern-adding / virtual_count_set
      eventqueue:
        about: event queue
        classic: 06-flags / eventqueue_joined
      once_events:
        modern: modern-calls / step in event_base_once

  - kind: flag
    about: base
    upstream: include/event2/event.h
    names:
      EVENT_BASE_FLAG_NOLOCK:
        about: base lock
        does: Make no lock for this base, even if threads are enabled. Only one thread may use it.
        modern: modern-back-ends / prints "NOLOCK"
      EVENT_BASE_FLAG_IGNORE_ENV:
        does: Take no notice of `EVENT_NOEPOLL` and the other environment variables.
        modern: modern-back-ends / prints "IGNORE_ENV"
      EVENT_BASE_FLAG_STARTUP_IOCP:
        about: completion
        does: On Windows, start the threads for completion ports at once. It does nothing elsewhere.
        modern: modern-back-ends / prints "STARTUP_IOCP"
      EVENT_BASE_FLAG_NO_CACHE_TIME:
        about: time cache
        does: Read the clock each time, and never use the time cache.
        modern: modern-back-ends / time_not_cached
      EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST:
        about: changelist
        does: Save up changes to what epoll watches until the next wait.
        modern: modern-back-ends / change_noted
      EVENT_BASE_FLAG_PRECISE_TIMER:
        about: monotonic clock
        does: Use the precise monotonic clock in place of the coarse one and, with epoll, a timer descriptor for waits that are not whole milliseconds.
        modern: modern-back-ends / timerfd_armed
      EVENT_BASE_COUNT_ACTIVE:
        does: Asks `event_base_get_num_events` for `event_count_active`.
        modern: modern-calls / prints "COUNT_ACTIVE"
      EVENT_BASE_COUNT_VIRTUAL:
        does: Asks `event_base_get_num_events` for `virtual_event_count`.
        modern: modern-calls / prints "COUNT_VIRTUAL"
      EVENT_BASE_COUNT_ADDED:
        does: Asks `event_base_get_num_events` for `event_count`, which counts memberships and not events.
        modern: modern-calls / prints "COUNT_ADDED"
