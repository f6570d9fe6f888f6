# What concerns the whole process, and the helpers of evutil.
format: 1
groups:
  - kind: function
    about: debug mode
    upstream: event.c
    names:
      event_enable_debug_mode:
        modern: 19-event-add / add_setup_asserted
      event_debug_assert_is_setup_:
        does: In debug mode, aborts if the event was never set up. Otherwise it does nothing.
        modern: 19-event-add / add_setup_asserted
      event_debug_unassign:
        modern: 19-event-add / unassigned
      event_enable_debug_logging:
        also: [EVENT_DBG_ALL, EVENT_DBG_NONE]
        upstream: log.c
        does: Turns the library's debug messages on with `EVENT_DBG_ALL`, or off with `EVENT_DBG_NONE`. It has nothing to do with debug mode.
        modern: modern-process / prints "with logging on"

  - kind: function
    upstream: event.c
    names:
      event_get_version:
        does: Gives the release of the library that is running, as text.
        classic: classic-calls / prints "event_get_version"
        modern: modern-process / prints "event_get_version"
      event_get_version_number:
        does: The release as a number, with a byte for each part. 2.1.12 is 0x02010c00.
        modern: modern-process / prints "event_get_version_number"
      event_set_mem_functions:
        does: Replaces the library's `malloc`, `realloc` and `free`. It must come before any other call.
        modern: modern-process / prints "event_set_mem_functions"
      libevent_global_shutdown:
        modern: modern-process / prints "libevent_global_shutdown"
      event_set_log_callback:
        upstream: log.c
        does: Sends the library's messages to a function, in place of stderr.
        classic: classic-calls / prints "event_set_log_callback"
        modern: modern-process / prints "event_set_log_callback"
      event_set_fatal_callback:
        upstream: log.c
        does: Names a function to call just before the library ends the process.
        modern: modern-process / prints "event_set_fatal_callback"

  - kind: constant
    upstream: {classic: event.h, modern: include/event2/event.h}
    names:
      _EVENT_LOG_DEBUG:
        also: [_EVENT_LOG_MSG, _EVENT_LOG_WARN, _EVENT_LOG_ERR, EVENT_LOG_DEBUG, EVENT_LOG_MSG, EVENT_LOG_WARN, EVENT_LOG_ERR]
        does: The first of four grades, from debug to error, that a log callback is given with each message. 2.1 also has them without the leading underscore.
        classic: classic-calls / prints "event_set_log_callback"
        modern: modern-process / prints "event_set_log_callback"

  - kind: function
    about: socket
    upstream: evutil.c
    names:
      evutil_socketpair:
        about: socket pair
        classic: classic-calls / prints "evutil_socketpair"
        modern: modern-process / prints "evutil_socketpair"
      evutil_make_socket_nonblocking:
        about: non-blocking
        classic: classic-calls / prints "evutil_make_socket_nonblocking"
        modern: modern-process / prints "evutil_make_socket_nonblocking"
      evutil_make_socket_closeonexec:
        does: Has the socket closed in any program that this one starts.
        modern: modern-process / prints "evutil_make_socket_closeonexec"
      evutil_make_listen_socket_reuseable:
        about: listening socket
        modern: modern-process / prints "evutil_make_listen_socket_reuseable"
      evutil_make_listen_socket_reuseable_port:
        about: listening socket
        modern: modern-process / prints "evutil_make_listen_socket_reuseable_port"
      evutil_make_listen_socket_ipv6only:
        about: listening socket
        modern: modern-process / prints "evutil_make_listen_socket_ipv6only"
      evutil_make_tcp_listen_socket_deferred:
        about: listening socket
        modern: modern-process / prints "evutil_make_tcp_listen_socket_deferred"
      evutil_closesocket:
        does: Closes a socket. It exists because on Windows a socket is not a file.
        modern: modern-process / prints "evutil_closesocket"
      evutil_inet_ntop:
        does: Writes an IP address as text, like `inet_ntop`.
        modern: modern-process / prints "evutil_inet_ntop"
      evutil_inet_pton:
        does: Reads an IP address from text, like `inet_pton`.
        modern: modern-process / prints "evutil_inet_pton"
      evutil_inet_pton_scope:
        does: As `evutil_inet_pton`, and also reads the interface that follows a `%`.
        modern: modern-process / prints "evutil_inet_pton_scope"
      evutil_parse_sockaddr_port:
        does: Reads an address and a port from text, such as `127.0.0.1:80`.
        modern: modern-process / prints "evutil_parse_sockaddr_port"
      evutil_sockaddr_cmp:
        does: Compares two addresses, with or without their ports.
        modern: modern-process / prints "evutil_sockaddr_cmp"
      evutil_getaddrinfo:
        does: Finds the addresses of a host. It blocks the loop until the answer comes.
        modern: modern-process / prints "evutil_getaddrinfo"
      evutil_freeaddrinfo:
        does: Frees the list that `evutil_getaddrinfo` gave.
        modern: modern-process / prints "evutil_freeaddrinfo"
      evutil_gai_strerror:
        does: Puts an error of `evutil_getaddrinfo` into words.
        modern: modern-process / prints "evutil_gai_strerror"
      evutil_ascii_strcasecmp:
        does: Compares two texts without regard to letter case, in any locale.
        modern: modern-process / prints "evutil_ascii_strcasecmp"
      evutil_ascii_strncasecmp:
        does: As `evutil_ascii_strcasecmp`, up to a given length.
        modern: modern-process / prints "evutil_ascii_strncasecmp"

  - kind: function
    upstream: evutil_time.c
    names:
      evutil_date_rfc1123:
        does: Writes a date as HTTP does.
        modern: modern-process / prints "evutil_date_rfc1123"
      evutil_monotonic_timer_new:
        does: Makes a clock that never goes back, for use without a base.
        modern: modern-process / prints "evutil_monotonic_timer_new"
      evutil_monotonic_timer_free:
        does: Frees such a clock.
        modern: modern-process / prints "evutil_monotonic_timer_free"
      evutil_configure_monotonic_time:
        does: Chooses between the coarse clock and the fine one.
        modern: modern-process / prints "evutil_configure_monotonic_time"
      evutil_gettime_monotonic:
        does: Reads such a clock.
        modern: modern-process / prints "evutil_gettime_monotonic"

  - kind: function
    upstream: evutil_rand.c
    names:
      evutil_secure_rng_init:
        does: Tells whether random bytes can be had.
        modern: modern-process / prints "evutil_secure_rng_init"
      evutil_secure_rng_get_bytes:
        does: Fills memory with bytes that nobody can predict.
        modern: modern-process / prints "evutil_secure_rng_get_bytes"
      evutil_secure_rng_add_bytes:
        does: Offers more randomness. Here it is ignored, since the bytes come from the kernel.
        modern: modern-process / prints "evutil_secure_rng_add_bytes"
      evutil_secure_rng_set_urandom_device_file:
        does: Names a file to take randomness from. Here no file is read.
        modern: modern-process / prints "evutil_secure_rng_set_urandom_device_file"

  - kind: function
    upstream: evutil.c
    names:
      evutil_strtoll:
        does: Reads a 64-bit number from text, like `strtoll`.
        classic: classic-calls / prints "evutil_strtoll"
        modern: modern-process / prints "evutil_strtoll"
      evutil_snprintf:
        does: As `snprintf`, except that an empty buffer gives 0.
        classic: classic-calls / prints "evutil_snprintf"
        modern: modern-process / prints "evutil_snprintf"
      evutil_vsnprintf:
        classic: classic-calls / prints "evutil_vsnprintf"
        modern: modern-process / prints "evutil_vsnprintf"
