# Bufferevents on sockets, pairs of them, and the listener.
format: 1
groups:
  - kind: struct
    about: bufferevent
    upstream: {classic: event.h, modern: include/event2/bufferevent_struct.h}
    names:
      bufferevent:
        also: struct bufferevent
        does: Two events and two buffers, which do the reading and writing for one connection. The loop knows only the events.
        classic: classic-buffers / bufferevent_made
        modern: modern-bufferevents / bufferevent_made
      event_watermark:
        about: watermark
        does: The low and the high watermark of one direction.
        classic: classic-buffers / high_mark_set
        modern: modern-bufferevents / high_mark_set
      bufferevent_private:
        upstream: bufferevent-internal.h
        does: The whole of a bufferevent, of which programs see only the start. It adds the options, the count of references and the callbacks that are pending.
        modern: modern-bufferevents / bufferevent_made
      bufferevent_ops:
        also: be_ops
        upstream: bufferevent-internal.h
        does: The functions in which a socket bufferevent and a pair differ.
        modern: modern-bufferevents / pair_joined

  - kind: field
    about: bufferevent
    upstream: {classic: event.h, modern: include/event2/bufferevent_struct.h}
    names:
      ev_read:
        does: The ordinary event with which a bufferevent waits for bytes to read. Its callback is the library's own, and its timeout is the read timeout.
        classic: classic-buffers / low_mark_met
        modern: modern-bufferevents / low_mark_met
      ev_write:
        does: The ordinary event with which a bufferevent waits for room to write. It is added only while there is something to send.
        classic: classic-buffers / writing_started
        modern: modern-bufferevents / writing_started
      wm_read:
        about: watermark
        does: The watermarks of the input.
        classic: classic-buffers / reading_suspended
        modern: modern-bufferevents / reading_suspended
      wm_write:
        about: watermark
        does: The watermarks of the output. For a socket, only the low one has an effect.
        classic: classic-buffers / output_emptied
        modern: modern-bufferevents / output_emptied
      readcb:
        ours: {classic: event_buffers.h readcb, modern: bufferevent_struct.h readcb}
        does: The program's read callback. It is called after a read, if the input has reached its low watermark.
        classic: classic-buffers / step in on_reply
        modern: modern-bufferevents / step in on_reply
      writecb:
        ours: {classic: event_buffers.h writecb, modern: bufferevent_struct.h writecb}
        does: The program's write callback. It is called after a write, if the output is down to its low watermark.
        classic: classic-buffers / output_emptied
        modern: modern-bufferevents / output_emptied
      errorcb:
        also: eventcb
        ours: {classic: event_buffers.h errorcb, modern: bufferevent_struct.h errorcb}
        does: The program's event callback, which is told of the end of the file, an error or a timeout.
        classic: classic-buffers / direction_failed
        modern: modern-bufferevents / direction_failed
      timeout_read:
        also: timeout_write
        does: How long reading may wait in vain. `timeout_write` is the same for writing. Zero means for ever.
        classic: classic-buffers / idle_timeout_set
        modern: modern-bufferevents / idle_timeout_set
      read_suspended:
        about: watermark
        upstream: bufferevent-internal.h
        does: Whether the library has stopped reading because the input is at its high watermark. The program still sees reading as enabled.
        modern: modern-bufferevents / reading_suspended

  - kind: function
    about: bufferevent
    upstream: {classic: evbuffer.c, modern: bufferevent.c}
    names:
      bufferevent_free:
        does:
          classic: Deletes both events and frees both buffers. Unsent output is lost, and the descriptor stays open.
          modern: Clears the callbacks and drops the program's reference. Unsent output is lost. The loop frees the memory a little later.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_setcb:
        does: Sets the read, write and event callbacks, and their one argument. Any of them may be null.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_getcb:
        does: Gives the three callbacks and their argument.
        modern: modern-bufferevents / prints "bufferevent_getcb"
      bufferevent_enable:
        does: Starts reading, writing or both. Writing is enabled from the start, and reading is not.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_disable:
        about: [bufferevent, back-pressure]
        does: Stops reading, writing or both. New bytes then wait in the kernel, or in the output.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_get_enabled:
        does: Which directions the program has enabled. One that is suspended at its watermark still counts.
        modern: modern-bufferevents / prints "bufferevent_get_enabled"
      bufferevent_write:
        does: Copies bytes to the output. It never blocks and sends nothing, since the loop does that later.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_write_buffer:
        does: Adds all of an evbuffer to the output, and leaves that buffer empty.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_read:
        does: Takes bytes from the input, and returns the count. It makes no system call.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_read_buffer:
        does: Moves all of the input to an evbuffer.
        modern: modern-bufferevents
      bufferevent_get_input:
        does: The buffer of bytes that have been read, and that the program has yet to take.
        modern: modern-bufferevents / prints "bufferevent_get_input"
      bufferevent_get_output:
        does: The buffer of bytes that have yet to be written.
        modern: modern-bufferevents / prints "bufferevent_get_output"
      bufferevent_setwatermark:
        about: watermark
        does: Sets how much input the read callback needs and how much suspends reading, or how little output the write callback needs.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_getwatermark:
        about: watermark
        does: Gives the two watermarks of one direction.
        modern: modern-bufferevents / prints "bufferevent_getwatermark"
      bufferevent_set_timeouts:
        does: Sets how long each direction may wait in vain. When that passes, the direction is disabled and the event callback is told.
        modern: modern-bufferevents
      bufferevent_settimeout:
        does: Sets how many seconds each direction may wait in vain before the error callback is told.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_setfd:
        does: Points both events at another descriptor. The old one is not closed.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_getfd:
        does: The descriptor, or -1 if there is none.
        modern: modern-bufferevents / prints "bufferevent_getfd"
      bufferevent_get_base:
        does: The base whose loop serves it.
        modern: modern-bufferevents / prints "bufferevent_get_base"
      bufferevent_get_priority:
        does: The priority of its events.
        modern: modern-bufferevents / prints "bufferevent_get_priority"
      bufferevent_get_underlying:
        does: The bufferevent that a filter wraps. Our engine has no filters, so it is always null.
        modern: modern-bufferevents / prints "bufferevent_get_underlying"
      bufferevent_flush:
        does: Makes a pair move its data now. It does nothing to a socket, so it is no way to send the output before closing.
        modern: modern-bufferevents
      bufferevent_trigger:
        does: Calls the read or write callback as if bytes had just moved.
        modern: modern-bufferevents
      bufferevent_trigger_event:
        does: Calls the event callback with the given bits.
        modern: modern-bufferevents
      bufferevent_incref:
        does: Takes a reference, which keeps the bufferevent in use even after `bufferevent_free`.
        modern: modern-bufferevents
      bufferevent_decref:
        does: Drops a reference, and returns 1 if that was the last.
        modern: modern-bufferevents
      bufferevent_lock:
        does: Takes the lock that `BEV_OPT_THREADSAFE` gave it, so that several calls act as one.
        modern: modern-bufferevents / prints "bufferevent_lock"
      bufferevent_unlock:
        does: Releases the lock that `bufferevent_lock` took.
        modern: modern-bufferevents / prints "bufferevent_unlock"
      bufferevent_add:
        classic: classic-buffers
      bufferevent_read_pressure_cb:
        about: watermark
        classic: classic-buffers
      bufferevent_init_common_:
        modern: modern-bufferevents
      bufferevent_add_event_:
        modern: modern-bufferevents
      bufferevent_suspend_read_:
        about: watermark
        modern: modern-bufferevents
      bufferevent_unsuspend_read_:
        about: watermark
        modern: modern-bufferevents
      bufferevent_inbuf_wm_cb:
        about: watermark
        modern: modern-bufferevents
      bufferevent_inbuf_wm_check:
        about: watermark
        modern: modern-bufferevents / low_mark_met
      bufferevent_trigger_nolock_:
        about: watermark
        upstream: bufferevent-internal.h
        modern: modern-bufferevents
      bufferevent_run_readcb_:
        modern: modern-bufferevents
      bufferevent_run_writecb_:
        modern: modern-bufferevents
      bufferevent_run_eventcb_:
        modern: modern-bufferevents
      bufferevent_run_deferred_callbacks_locked:
        also: bufferevent_run_deferred_callbacks_unlocked
        about: [bufferevent, deferred callback]
        ours: bufferevent_run_deferred_callbacks
        modern: modern-bufferevents / notice_taken
      bufferevent_decref_and_unlock_:
        modern: modern-bufferevents / bufferevent_unused
      bufferevent_finalize_cb_:
        modern: modern-bufferevents

  - kind: function
    about: bufferevent
    upstream: {classic: evbuffer.c, modern: bufferevent_sock.c}
    names:
      bufferevent_new:
        does: Makes a bufferevent with its callbacks, on the base that `event_init` made last.
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_socket_new:
        does: Makes a bufferevent for a non-blocking socket, or for -1 if the socket comes later.
        modern: modern-bufferevents
      bufferevent_socket_connect:
        does: Begins to connect, after making a socket if there is none. The event callback is told `BEV_EVENT_CONNECTED` or `BEV_EVENT_ERROR`.
        modern: modern-bufferevents / connect_begun
      bufferevent_base_set:
        does: Moves both events to another base. Call it before enabling anything.
        classic: classic-buffers / prints "bufferevent_base_set"
        modern: modern-bufferevents / prints "bufferevent_base_set"
      bufferevent_priority_set:
        does: Sets the priority of both events.
        classic: classic-buffers / prints "bufferevent_priority_set"
        modern: modern-bufferevents / prints "bufferevent_priority_set"
      bufferevent_readcb:
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_writecb:
        classic: classic-buffers
        modern: modern-bufferevents
      bufferevent_socket_outbuf_cb:
        modern: modern-bufferevents
      be_socket_enable:
        modern: modern-bufferevents
      be_socket_disable:
        modern: modern-bufferevents
      be_socket_destruct:
        modern: modern-bufferevents

  - kind: function
    about: bufferevent
    upstream: bufferevent_ratelim.c
    names:
      bufferevent_set_max_single_read:
        does: Sets the most that one read asks for. Zero restores the default, 16,384 bytes.
        modern: modern-bufferevents
      bufferevent_set_max_single_write:
        does: Sets the most that one write is given. Zero restores the default, 16,384 bytes.
        modern: modern-bufferevents
      bufferevent_get_max_single_read:
        does: The most that one read asks for.
        modern: modern-bufferevents / prints "bufferevent_get_max_single_read"
      bufferevent_get_max_single_write:
        does: The most that one write is given.
        modern: modern-bufferevents / prints "bufferevent_get_max_single_write"
      bufferevent_get_max_to_read:
        does: The most that the next read may ask for. With no rate limit, that is the limit for a single read.
        modern: modern-bufferevents / prints "bufferevent_get_max_to_read"
      bufferevent_get_max_to_write:
        does: The most that the next write may be given. With no rate limit, that is the limit for a single write.
        modern: modern-bufferevents / prints "bufferevent_get_max_to_write"

  - kind: function
    about: bufferevent pair
    upstream: bufferevent_pair.c
    names:
      bufferevent_pair_new:
        does: Makes two bufferevents with no socket between them. What one writes, the other reads.
        modern: modern-bufferevents / pair_joined
      bufferevent_pair_get_partner:
        does: The other end of a pair, or null once that has been freed.
        modern: modern-bufferevents / prints "bufferevent_pair_get_partner"
      be_pair_transfer:
        modern: modern-bufferevents
      be_pair_wants_to_talk:
        modern: modern-bufferevents / pair_not_ready
      be_pair_outbuf_cb:
        modern: modern-bufferevents
      be_pair_flush:
        modern: modern-bufferevents

  - kind: macro
    about: bufferevent
    upstream: {classic: event.h, modern: include/event2/bufferevent_compat.h}
    names:
      EVBUFFER_INPUT:
        does: The input buffer of a bufferevent.
        classic: classic-buffers / step in on_timer
        modern: modern-bufferevents / prints "bufferevent_get_input"
      EVBUFFER_OUTPUT:
        does: The output buffer of a bufferevent.
        classic: classic-buffers / writing_started
        modern: modern-bufferevents / prints "bufferevent_get_output"

  - kind: flag
    about: bufferevent
    upstream: {classic: event.h, modern: include/event2/bufferevent.h}
    names:
      BEV_EVENT_READING:
        also: EVBUFFER_READ
        ours: {classic: EVBUFFER_READ}
        does: Tells the event callback that it happened to reading.
        classic: classic-buffers / direction_failed
        modern: modern-bufferevents / direction_failed
      BEV_EVENT_WRITING:
        also: EVBUFFER_WRITE
        ours: {classic: EVBUFFER_WRITE}
        does: Tells the event callback that it happened to writing.
        classic: classic-buffers / direction_failed
        modern: modern-bufferevents / direction_failed
      BEV_EVENT_EOF:
        also: EVBUFFER_EOF
        ours: {classic: EVBUFFER_EOF}
        does: The other side will send no more. The input may still hold bytes.
        classic: classic-buffers / direction_failed
        modern: modern-bufferevents / second direction_failed
      BEV_EVENT_ERROR:
        also: EVBUFFER_ERROR
        ours: {classic: EVBUFFER_ERROR}
        does: A system call failed, and `errno` says why.
        classic: classic-buffers / direction_failed
        modern: modern-bufferevents / step in bufferevent_trigger_event
      BEV_EVENT_TIMEOUT:
        also: EVBUFFER_TIMEOUT
        ours: {classic: EVBUFFER_TIMEOUT}
        does: A direction waited in vain for as long as its timeout, and has stopped. The connection is still open.
        classic: classic-buffers / direction_failed
        modern: modern-bufferevents / direction_failed
      BEV_EVENT_CONNECTED:
        does: The connection that `bufferevent_socket_connect` began has been made.
        modern: modern-bufferevents / connect_finished
      BEV_OPT_CLOSE_ON_FREE:
        does: The bufferevent owns its socket, and closes it when it is freed.
        modern: modern-bufferevents / socket_closed
      BEV_OPT_THREADSAFE:
        does: The bufferevent and its two buffers share a lock, so that several threads may use them.
        modern: modern-bufferevents / bufferevent_made
      BEV_OPT_DEFER_CALLBACKS:
        also: BEV_TRIG_DEFER_CALLBACKS
        about: [bufferevent, deferred callback]
        does: The callbacks wait in an active queue, so that one is never called from inside another. A pair always has this option.
        modern: modern-bufferevents / notice_deferred
      BEV_OPT_UNLOCK_CALLBACKS:
        does: Deferred callbacks run without the bufferevent's lock. It needs `BEV_OPT_DEFER_CALLBACKS` too.
        modern: modern-bufferevents / notice_taken
      BEV_TRIG_IGNORE_WATERMARKS:
        about: watermark
        does: Makes `bufferevent_trigger` call back whatever the buffer's length is.
        modern: modern-bufferevents / step in bufferevent_trigger
      BEV_NORMAL:
        also: [BEV_FLUSH, BEV_FINISHED]
        does: The mode in which `bufferevent_flush` does nothing. `BEV_FLUSH` moves all of a pair's data, and `BEV_FINISHED` also tells the partner `BEV_EVENT_EOF`.
        modern: modern-bufferevents / step in bufferevent_flush

  - kind: struct
    about: connection listener
    upstream: listener.c
    names:
      evconnlistener:
        does: A listening socket, the event that waits on it, and the program's callback for each new connection.
        modern: modern-bufferevents / listener_made

  - kind: function
    about: connection listener
    upstream: listener.c
    names:
      evconnlistener_new:
        does: Makes a listener for a socket that is bound and non-blocking.
        modern: modern-bufferevents
      evconnlistener_new_bind:
        does: Makes a socket, binds it to an address, and makes a listener for it.
        modern: modern-bufferevents
      evconnlistener_free:
        does: Stops accepting and frees the listener. Connections that it has accepted stay open.
        modern: modern-bufferevents
      evconnlistener_enable:
        does: Starts accepting, as soon as there is a callback.
        modern: modern-bufferevents
      evconnlistener_disable:
        does: Stops accepting. New clients still connect, and wait in the kernel's accept queue.
        modern: modern-bufferevents
      evconnlistener_set_cb:
        does: Sets the function that is given each new connection.
        modern: modern-bufferevents
      evconnlistener_set_error_cb:
        does: Sets the function that is called when `accept` fails, as it does when the process has no descriptors left.
        modern: modern-bufferevents
      evconnlistener_get_fd:
        does: The listening socket.
        modern: modern-bufferevents / prints "evconnlistener_get_fd"
      evconnlistener_get_base:
        does: The base whose loop serves it.
        modern: modern-bufferevents / prints "evconnlistener_get_base"
      listener_read_cb:
        modern: modern-bufferevents

  - kind: flag
    about: connection listener
    upstream: include/event2/listener.h
    names:
      LEV_OPT_LEAVE_SOCKETS_BLOCKING:
        does: Accepted sockets are not made non-blocking.
        modern: modern-bufferevents / listener_accepted
      LEV_OPT_CLOSE_ON_FREE:
        does: Freeing the listener closes its socket.
        modern: modern-bufferevents / step in evconnlistener_free
      LEV_OPT_CLOSE_ON_EXEC:
        does: Its sockets are closed when the process runs another program.
        modern: modern-bufferevents / listener_made
      LEV_OPT_REUSEABLE:
        does: Sets `SO_REUSEADDR`, so that a server that is started again can bind its port at once.
        modern: modern-bufferevents / listener_made
      LEV_OPT_THREADSAFE:
        does: The listener has a lock, so that several threads may use it.
        modern: modern-bufferevents / listener_made
      LEV_OPT_DISABLED:
        does: It accepts nothing until `evconnlistener_enable`.
        modern: modern-bufferevents / listener_made
      LEV_OPT_DEFERRED_ACCEPT:
        does: Sets `TCP_DEFER_ACCEPT`, so that a connection is reported only when its first bytes have come.
        modern: modern-bufferevents / listener_made
      LEV_OPT_REUSEABLE_PORT:
        does: Sets `SO_REUSEPORT`, so that several listeners can share a port, and the kernel shares the clients among them.
        modern: modern-bufferevents / listener_made
      LEV_OPT_BIND_IPV6ONLY:
        does: An IPv6 socket does not take IPv4 clients.
        modern: modern-bufferevents / listener_made
