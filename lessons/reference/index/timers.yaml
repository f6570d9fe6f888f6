# Clocks, deadlines, the heap and common timeouts.
format: 1
groups:
  - kind: function
    about: [deadline, timer]
    upstream: event.c
    names:
      timeout_next:
        does: How long the loop may sleep, which is until the earliest deadline. This is all a timer is, and the kernel never hears of it.
        classic: 07-deadlines / wait_chosen
        modern: modern-calls / wait_chosen
      timeout_process:
        classic: 07-deadlines / timer_due
        modern: modern-calls / timer_due
      timeout_correct:
        about: time correction
        classic: 09-time-cache / clock_went_back
      detect_monotonic:
        about: monotonic clock
        classic: 09-time-cache / clock_read
      gettime:
        about: time cache
        classic: 09-time-cache / cached_time_used
        modern: modern-calls / cached_time_used
      update_time_cache:
        about: time cache
        modern: modern-calls / time_cached
      clear_time_cache:
        about: time cache
        modern: modern-calls / time_cache_cleared
      event_base_update_cache_time:
        about: time cache
        modern: modern-calls
      event_base_gettimeofday_cached:
        about: [time cache, wall clock]
        modern: modern-calls / prints "gettimeofday_cached"
      event_gettime_monotonic:
        about: monotonic clock
        modern: modern-calls / prints "event_gettime_monotonic"
      evutil_gettime_monotonic_:
        about: monotonic clock
        upstream: evutil_time.c
        modern: modern-calls / clock_read
      event_queue_reinsert_timeout:
        does: Moves an event from its old deadline's place to the new one's. Only `USE_REINSERT_TIMEOUT` calls it.
        modern: modern-adding / add_reinserts

  - kind: switch
    about: min-heap
    upstream: event.c
    names:
      USE_REINSERT_TIMEOUT:
        ours: use_reinsert_timeout
        does: A compile-time switch that no build turns on. It moves a timer within the heap, in place of removing and inserting it. Here the variable `EVENT_USE_REINSERT_TIMEOUT` turns it on.
        modern: modern-adding / add_reinserts

  - kind: variable
    about: monotonic clock
    upstream: event.c
    names:
      use_monotonic:
        classic: classic-calls / clock_trusted

  - kind: field
    about: deadline
    upstream: event-internal.h
    names:
      timeheap:
        about: min-heap
        classic: 08-heap / heap_pushed
        modern: modern-calls / heap_pushed
      tv_cache:
        about: time cache
        classic: 09-time-cache / time_cached
        modern: modern-calls / time_cached
      event_tv:
        about: time correction
        classic: 09-time-cache / event_tv_set
      monotonic_timer:
        about: monotonic clock
        does: Which clock the base reads, and what keeps it from going back if that is the wall clock.
        modern: modern-calls / clock_read
      tv_clock_diff:
        also: last_updated_clock_diff
        about: wall clock
        modern: modern-calls / prints "gettimeofday_cached"
      common_timeout_queues:
        also: n_common_timeouts
        about: common timeout
        modern: 20-repeating-timeouts / common_list_made

  - kind: struct
    about: min-heap
    upstream: {classic: min_heap.h, modern: minheap-internal.h}
    names:
      min_heap:
        also: min_heap_t
        does: The timer heap. `p` is an array of pointers to events, `n` says how many slots are in use, and `a` how many are allocated.
        classic: 08-heap / heap_pushed
        modern: modern-calls / heap_pushed

  - kind: function
    about: min-heap
    upstream: {classic: min_heap.h, modern: minheap-internal.h}
    names:
      min_heap_top:
        also: min_heap_top_
        classic: 08-heap / wait_chosen
        modern: modern-calls / wait_chosen
      min_heap_reserve:
        also: min_heap_reserve_
        classic: 08-heap / heap_grown
        modern: modern-calls / heap_grown
      min_heap_push:
        also: min_heap_push_
        classic: 08-heap / heap_slot_opened
        modern: modern-calls / heap_slot_opened
      min_heap_erase:
        also: min_heap_erase_
        classic: 08-heap / heap_erased
        modern: modern-calls / heap_erased
      min_heap_adjust_:
        ours: min_heap_adjust
        modern: modern-adding / heap_lifted
      min_heap_elem_greater:
        about: [min-heap, tie]
        does: Whether one event's deadline is strictly later than another's. So on a tie nothing moves.
        classic: 08-heap / heap_parent_stays
        modern: modern-calls / heap_parent_stays
      min_heap_shift_up_:
        about: [min-heap, sift]
        classic: 08-heap / heap_parent_moved
        modern: 19-event-add / heap_parent_moved
      min_heap_shift_down_:
        about: [min-heap, sift]
        classic: 08-heap / heap_child_moved
        modern: modern-adding / heap_settled

  - kind: struct
    about: common timeout
    upstream: event-internal.h
    names:
      common_timeout_list:
        also: timeout_event
        does: The timers of one duration, sorted by deadline. Its own `timeout_event` stands in the heap for the first of them.
        modern: 20-repeating-timeouts / common_list_made

  - kind: function
    about: common timeout
    upstream: event.c
    names:
      event_base_init_common_timeout:
        modern: 20-repeating-timeouts / common_list_made
      is_common_timeout:
        does: Whether a time is tagged for one of this base's common-timeout lists.
        modern: 20-repeating-timeouts / add_deadline_common
      get_common_timeout_list:
        modern: 20-repeating-timeouts / add_inserts_in_list
      insert_common_timeout_inorder:
        modern: 20-repeating-timeouts / common_joined
      common_timeout_schedule:
        modern: 20-repeating-timeouts / add_first_in_list
      common_timeout_callback:
        modern: 20-repeating-timeouts / common_due

  - kind: constant
    about: common timeout
    upstream: event.c
    names:
      COMMON_TIMEOUT_MAGIC:
        also: COMMON_TIMEOUT_MASK
        does: The value in the top four bits of `tv_usec` that marks a time as a common timeout.
        modern: 20-repeating-timeouts / add_deadline_common
      COMMON_TIMEOUT_IDX_MASK:
        also: [COMMON_TIMEOUT_IDX_SHIFT, MAX_COMMON_TIMEOUTS]
        does: The eight bits of `tv_usec` that hold the number of the list. So a base can have 256 lists.
        modern: 20-repeating-timeouts / add_deadline_common
      MICROSECONDS_MASK:
        does: The 20 bits of `tv_usec` that really are microseconds.
        modern: 20-repeating-timeouts / add_deadline_common
