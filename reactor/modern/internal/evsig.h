// A signal handler can interrupt any line of the program, so it may
// do almost nothing. Ours writes one byte, the signal's number, to
// a pipe that the loop watches. From there on a signal is ordinary
// input: no flag or counter is shared with the handler, as in 1.4.
//
// libevent has this in signal.c.
#pragma once

#include <event2/event_struct.h>

#include <array>

#include "support/descriptor.h"
#include "support/dispositions.h"

namespace loopscope {

struct evsig_info {
  event ev_signal{};  // the library's own, which reads the pipe
  // The pipe. End 0 is read and end 1 is written: in 1.4, where it
  // is a pair of sockets, it is the other way round.
  std::array<Descriptor, 2> ev_signal_pair;
  bool ev_signal_added = false;  // from the first signal event on
  int ev_n_signals_added = 0;    // how many signals are watched
  SavedDispositions sh_old;      // what our handler has replaced
};

// Opens the pipe and sets up ev_signal, without adding it.
void evsig_init_(event_base& base);

// Starts to catch a signal, for its first event. Gives 0 or -1.
int evsig_add(event_base& base, int signal);

// Stops, after its last event. Gives 0 or -1.
int evsig_del(event_base& base, int signal);

// Sends the process's signals to this base from now on.
void evsig_set_base_(event_base& base);

// Deletes ev_signal, if it was added.
void evsig_stop_reading(event_base& base);

// Restores all handlers, and closes the pipe.
void evsig_dealloc_(event_base& base);

}  // namespace loopscope
