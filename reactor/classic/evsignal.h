// Signals as events. A handler can interrupt any line of the
// program, so it may do almost nothing: it counts the signal, and
// writes a byte to a socket that the loop watches. The loop later
// turns the counts into ordinary callbacks.
//
// In libevent: evsignal.h and signal.c.
#pragma once

#include <event.h>

#include <array>
#include <atomic>

#include "support/descriptor.h"
#include "support/dispositions.h"
#include "support/tail_queue.h"

namespace loopscope {

using SignalList = TailQueue<event, &event::ev_signal_next>;

struct evsignal_info {
  // The library's own event, which reads end 1 of the pair.
  event ev_signal{};
  // Two connected sockets. The handler writes to end 0.
  std::array<Descriptor, 2> ev_signal_pair;
  // True once the first signal event has added ev_signal. A program
  // without signal events never watches the pair.
  bool ev_signal_added = false;

  // The handler sets this, to say that some counter is not zero.
  std::atomic<bool> evsignal_caught = false;
  // For each signal, the events that wait for it, oldest first.
  std::array<SignalList, NSIG> evsigevents;
  // For each signal, how often it has arrived since the last scan.
  std::array<std::atomic<int>, NSIG> evsigcaught{};

  // Each signal's disposition before the handler was installed. Its
  // length is libevent's sh_old_max.
  SavedDispositions sh_old;
};

// The only base that receives signals. A handler's one argument is
// the signal's number, so it needs a global to find a base.
extern std::atomic<event_base*> evsignal_base;

// The socket pair, in signal_pair.cpp.

// Makes the pair and prepares ev_signal, when a back end starts.
void evsignal_init(event_base& base);
// Restores every signal's disposition, and closes the pair.
void evsignal_dealloc(event_base& base);
// The signal handler. The kernel calls it for each watched signal.
void evsignal_handler(int signal);

// The events, in signal_events.cpp.

// Makes this the base that receives signals.
void evsignal_claim(event_base& base);
// Start and stop watching an event's signal. They return 0 or -1.
int evsignal_add(event_base& base, event& ev);
int evsignal_del(event_base& base, event& ev);
// Activates the events of every signal that has been counted.
void evsignal_process(event_base& base);

}  // namespace loopscope
