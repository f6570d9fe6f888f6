# Descriptors, the evmap, and the three ways of waiting.
format: 1
groups:
  - kind: struct
    about: back end
    upstream: event-internal.h
    names:
      eventop:
        also: eventops
        does: A back end, as the loop knows it. It is a name and a table of functions to start, add, delete, wait and stop.
        classic: 13-back-ends / backend_chosen
        modern: modern-calls / backend_chosen

  - kind: field
    about: back end
    upstream: event-internal.h
    names:
      evsel:
        does: The `eventop` of the back end that this base uses.
        classic: 13-back-ends / backend_chosen
        modern: modern-calls / backend_chosen
      evbase:
        does: The back end's own state, such as its epoll descriptor.
        classic: 13-back-ends / backend_chosen
        modern: modern-calls / backend_chosen
      weakrand_seed:
        modern: modern-back-ends / scan_started
      io:
        about: evmap
        does: The evmap of descriptors, with an `evmap_io` for each.
        modern: 18-evmap / evmap_io_joined
      sigmap:
        about: evmap
        does: The evmap of signals, with a list of events for each.
        modern: modern-calls / evmap_signal_joined

  - kind: function
    about: back end
    upstream: event.c
    names:
      event_base_get_method:
        does: Gives the name of the base's back end, such as "epoll".
        classic: classic-calls / prints "event_base_get_method"
        modern: modern-back-ends / prints "event_base_get_method"
      event_get_method:
        does: '`event_base_get_method` on `current_base`.'
        classic: classic-calls / prints "event_get_method"
        modern: modern-process / prints "event_get_method"
      event_get_supported_methods:
        modern: modern-back-ends / prints "event_get_supported_methods"
      event_base_get_features:
        does: Gives the `EV_FEATURE_` bits of the base's back end.
        modern: modern-back-ends / prints "event_base_get_features"

  - kind: flag
    about: back end
    upstream: include/event2/event.h
    names:
      EV_FEATURE_ET:
        does: The back end honours `EV_ET`.
        modern: modern-back-ends / prints "event_base_get_features"
      EV_FEATURE_O1:
        does: Adding, deleting and waiting do not slow down with the number of idle descriptors.
        modern: modern-back-ends / prints "event_base_get_features"
      EV_FEATURE_FDS:
        does: The back end can watch any descriptor, even a regular file. epoll cannot.
        modern: modern-back-ends / backend_unwanted with index 0
      EV_FEATURE_EARLY_CLOSE:
        does: The back end honours `EV_CLOSED`.
        modern: modern-back-ends / prints "event_base_get_features"

  - kind: function
    about: epoll
    upstream: epoll.c
    names:
      epoll_init:
        also: [epollops, epollop]
        does: Makes the epoll instance, and an array for the results of a wait.
        classic: 13-back-ends / backend_chosen
        modern: modern-calls / backend_chosen
      epoll_add:
        does: Asks the kernel to watch the event's descriptor, with `epoll_ctl`, and notes the event as its reader or writer.
        classic: 13-back-ends / descriptor_watched in epoll_add
      epoll_del:
        does: Takes the event out of its descriptor's slot, and tells the kernel what is still to be watched.
        classic: 13-back-ends / descriptor_unwatched in epoll_del
      epoll_dispatch:
        does: Sleeps in `epoll_wait`, and activates the events of the descriptors that come back. Only ready ones do, so there is nothing to scan.
        classic: 13-back-ends / wait_begins in epoll_dispatch
        modern: modern-calls / wait_begins in epoll_dispatch
      epoll_dealloc:
        does: Closes the epoll instance, and with it the kernel's list.
        classic: 13-back-ends / backend_released
        modern: modern-calls / backend_released
      epoll_apply_one_change:
        also: [epoll_nochangelist_add, epoll_nochangelist_del]
        does: Tells the kernel of a change to one descriptor, with the `epoll_ctl` operation that fits.
        modern: modern-calls / descriptor_watched in epoll_apply_one_change

  - kind: function
    about: poll
    upstream: poll.c
    names:
      poll_init:
        also: [pollops, pollop]
        does: Makes the back end's empty array. The kernel is told nothing until the first wait.
        classic: 13-back-ends / backend_chosen with value 2
        modern: modern-back-ends / backend_chosen with value 2
      poll_add:
        does: Notes the descriptor in the array that `poll` is given. The kernel first hears of it in the next wait.
        classic: 13-back-ends / backend_chosen with value 2, then descriptor_watched
        modern: modern-back-ends / backend_chosen with value 2, then descriptor_watched
      poll_del:
        does: Clears the event's directions in the array, and drops an entry that has none left.
        classic: 13-back-ends / backend_chosen with value 2, then descriptor_unwatched
        modern: modern-back-ends / backend_chosen with value 2, then descriptor_unwatched
      poll_dispatch:
        does: Sleeps in `poll`, and then scans the whole array for what is ready. The scan starts at a random entry, so that none is always served first.
        classic: 13-back-ends / backend_chosen with value 2, then wait_begins
        modern: modern-back-ends / backend_chosen with value 2, then wait_begins
      poll_dealloc:
        does: Frees the back end's array.
        classic: 13-back-ends / backend_chosen with value 2, then backend_released
        modern: modern-back-ends / backend_chosen with value 2, then backend_released

  - kind: function
    about: select
    upstream: select.c
    names:
      select_init:
        also: [selectops, selectop]
        does: Makes the back end's empty bit sets. The kernel is told nothing until the first wait.
        classic: 13-back-ends / backend_chosen with value 3
        modern: modern-back-ends / backend_chosen with value 3
      select_add:
        does: Sets the descriptor's bits in the sets that `select` is given. The kernel first sees them in the next wait.
        classic: 13-back-ends / backend_chosen with value 3, then descriptor_watched
        modern: modern-back-ends / backend_chosen with value 3, then descriptor_watched
      select_del:
        does: Clears the descriptor's bits.
        classic: 13-back-ends / backend_chosen with value 3, then descriptor_unwatched
        modern: modern-back-ends / backend_chosen with value 3, then descriptor_unwatched
      select_dispatch:
        does: Sleeps in `select` on a copy of the sets, and then scans every descriptor up to the highest. The scan starts at a random one.
        classic: 13-back-ends / backend_chosen with value 3, then wait_begins
        modern: modern-back-ends / backend_chosen with value 3, then wait_begins
      select_dealloc:
        does: Frees the back end's bit sets.
        classic: 13-back-ends / backend_chosen with value 3, then backend_released
        modern: modern-back-ends / backend_chosen with value 3, then backend_released

  - kind: struct
    about: evmap
    upstream: evmap.c
    names:
      evmap_io:
        also: [nread, nwrite, nclose]
        does: All that is known of one descriptor. It has a list of its events, and counts in `nread`, `nwrite` and `nclose` how many of them want each condition.
        modern: 18-evmap / evmap_io_joined
      evmap_signal:
        modern: modern-calls / evmap_signal_joined

  - kind: function
    about: evmap
    upstream: evmap.c
    names:
      evmap_io_add_:
        also: evmap_io_add
        does: Puts an event on its descriptor's list. The back end is told only if a condition is now wanted that was not before.
        modern: 18-evmap / evmap_io_joined
      evmap_io_del_:
        also: evmap_io_del
        does: Takes an event off its descriptor's list. The back end is told only if it was the last to want a condition.
        modern: 18-evmap / evmap_io_left
      evmap_io_active_:
        also: evmap_io_active
        modern: 18-evmap / activated in evmap_io_active_
      evmap_signal_add_:
        also: evmap_signal_add
        does: Puts an event on its signal's list. For the first one it has `evsig_add` install the handler.
        modern: modern-calls / evmap_signal_joined
      evmap_signal_del_:
        also: evmap_signal_del
        does: Takes an event off its signal's list. After the last one it has `evsig_del` restore the old handler.
        modern: modern-calls / evmap_signal_left
      evmap_signal_active_:
        also: evmap_signal_active
        modern: modern-calls / activated in evmap_signal_active_
      evmap_reinit_:
        does: Tells a new back end of every descriptor and signal that is watched, after a fork.
        modern: modern-calls / descriptor_watched in event_reinit
      event_changelist_add_:
        also: [event_changelist_del_, changelist]
        about: changelist
        does: Notes that a descriptor is to be watched, for the next wait to tell the kernel. `event_changelist_del_` notes the opposite.
        modern: modern-back-ends / change_noted
      event_changelist_remove_all_:
        about: changelist
        modern: modern-back-ends / changelist_emptied
