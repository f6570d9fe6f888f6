# How a signal becomes a callback.
format: 1
groups:
  - kind: struct
    about: signal
    upstream: {classic: evsignal.h, modern: evsignal-internal.h}
    names:
      evsignal_info:
        does: All that a base knows of signals, namely the socket pair, the counters, the lists of events and the saved dispositions.
        classic: 14-signal-pair / socket_pair_opened
      evsig_info:
        does: All that a base knows of signals, namely the pipe, its reader and the saved dispositions. The events are in `sigmap`.
        modern: modern-calls / signal_pipe_opened

  - kind: field
    about: signal
    upstream: {classic: evsignal.h, modern: evsignal-internal.h}
    names:
      sig:
        upstream: event-internal.h
        classic: 14-signal-pair / socket_pair_opened
        modern: modern-calls / signal_pipe_opened
      ev_signal:
        about: [socket pair, internal event]
        classic: 14-signal-pair / ev_signal_added_set
        modern: modern-calls / signal_pipe_watched
      ev_signal_pair:
        about: socket pair
        classic: 14-signal-pair / wake_byte_sent
        modern: modern-calls / signal_byte_written
      ev_signal_added:
        about: socket pair
        does: Whether `ev_signal` is added. It is from the first signal event on, so a program without signals never watches the pair.
        classic: 14-signal-pair / ev_signal_added_set
        modern: modern-calls / signal_pipe_watched
      ev_n_signals_added:
        modern: modern-calls / signals_counted
      evsignal_caught:
        about: signal counter
        classic: 15-signal-counters / caught_flag_set
      evsigcaught:
        about: signal counter
        classic: 15-signal-counters / signal_counted with value 2
      evsigevents:
        about: signal event
        classic: 14-signal-pair / signal_list_joined
      sh_old:
        also: sh_old_max
        about: disposition
        does: What each signal did before the library's handler replaced it. Its length is `sh_old_max`.
        classic: 14-signal-pair / disposition_saved
        modern: modern-calls / disposition_saved

  - kind: variable
    about: signal
    upstream: signal.c
    names:
      evsignal_base:
        classic: 14-signal-pair / evsignal_base_set
      evsig_base:
        also: [evsig_base_fd, evsig_base_n_signals_added]
        does: The one base that receives signals. A handler is told nothing but a signal's number, so it needs a global to find the pipe.
        modern: modern-calls / signals_claimed

  - kind: function
    about: signal
    upstream: signal.c
    names:
      evsignal_init:
        about: socket pair
        classic: 14-signal-pair / socket_pair_opened
      evsignal_add:
        about: signal event
        does: Puts an event on its signal's list. The first for a signal installs the handler, and the first of all adds `ev_signal`.
        classic: 14-signal-pair / signal_list_joined
      evsignal_del:
        about: signal event
        does: Takes an event off its signal's list. The last to leave gives the signal back its old handler.
        classic: 14-signal-pair / signal_list_left
      evsignal_handler:
        about: signal handler
        classic: 14-signal-pair / signal_counted
      evsignal_process:
        about: signal counter
        classic: 15-signal-counters / signal_count_taken
      evsignal_cb:
        about: socket pair
        classic: 14-signal-pair / wake_byte_read
      evsignal_dealloc:
        does: Gives every signal back its old handler, and closes the pair.
        classic: classic-calls / socket_pair_closed
      _evsignal_set_handler:
        about: disposition
        ours: evsignal_set_handler
        classic: 14-signal-pair / handler_installed
      _evsignal_restore_handler:
        about: disposition
        ours: evsignal_restore_handler
        classic: 14-signal-pair / handler_restored
      evsig_init_:
        about: socket pair
        modern: modern-calls / signal_pipe_opened
      evsig_add:
        about: signal event
        modern: modern-calls / signals_counted
      evsig_del:
        about: signal event
        modern: modern-calls / handler_restored in evsig_del
      evsig_handler:
        about: signal handler
        does: What the kernel calls when a watched signal arrives. It writes one byte, the signal's number, to the pipe.
        modern: modern-calls / signal_byte_written
      evsig_cb:
        about: socket pair
        modern: modern-calls / signal_bytes_read
      evsig_set_base_:
        modern: modern-calls / signals_claimed
      evsig_dealloc_:
        modern: modern-calls / signal_pipe_closed
      evsig_set_handler_:
        about: disposition
        ours: evsignal_set_handler
        modern: modern-calls / handler_installed
      evsig_restore_handler_:
        about: disposition
        ours: evsignal_restore_handler
        modern: modern-calls / handler_restored
