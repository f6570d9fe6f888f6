// What a base keeps about signals. backend/evsig.cpp explains it.
// In libevent: evsignal-internal.h.
#pragma once

#include <event2/event_struct.h>

#include <array>

#include "support/descriptor.h"
#include "support/dispositions.h"

namespace loopscope {

struct evsig_info {
  event ev_signal{};  // the internal event that reads the pipe
  // The signal pipe. End 0 is read and end 1 is written. In 1.4 it
  // is a pair of sockets, with the ends the other way round.
  std::array<Descriptor, 2> ev_signal_pair;
  bool ev_signal_added = false;  // true once a signal is watched
  int ev_n_signals_added = 0;    // how many signals are watched
  SavedDispositions sh_old;      // what our handler has replaced
};

void evsig_init_(event_base& base);
int evsig_add(event_base& base, int signal);
int evsig_del(event_base& base, int signal);
void evsig_set_base_(event_base& base);
void evsig_stop_reading(event_base& base);
void evsig_dealloc_(event_base& base);

}  // namespace loopscope
