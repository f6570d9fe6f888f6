// Signals as events. A handler can interrupt any line of the
// program, so it may do almost nothing: it counts the signal, and
// writes a byte to a socket that the loop watches. The loop later
// turns the counts into ordinary callbacks.
//
// libevent has the struct in evsignal.h and the rest in signal.c.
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
  // Whether ev_signal is added. It is from the first signal event
  // on, so a program without signals never watches the pair.
  bool ev_signal_added = false;

  // Set by the handler: some counter is worth looking at.
  std::atomic<bool> evsignal_caught = false;
  // For each signal, the events that wait for it, oldest first.
  std::array<SignalList, NSIG> evsigevents;
  // For each signal, how often it came since the loop last looked.
  std::array<std::atomic<int>, NSIG> evsigcaught{};

  // What each signal did before we took it. Its length is
  // libevent's sh_old_max.
  SavedDispositions sh_old;
};

// A handler is told nothing but the signal's number, so it needs a
// global to find a base. Only that one base receives signals.
extern std::atomic<event_base*> evsignal_base;

// The socket pair, in signal_pair.cpp.

// Makes the pair and prepares ev_signal, when a back end starts.
void evsignal_init(event_base& base);
// Undoes that, and gives every signal back.
void evsignal_dealloc(event_base& base);
// What the kernel calls when a watched signal arrives.
void evsignal_handler(int signal);

// The events, in signal_events.cpp.

// Makes this the base that receives signals.
void evsignal_claim(event_base& base);
// Start and stop watching an event's signal. They give 0 or -1.
int evsignal_add(event_base& base, event& ev);
int evsignal_del(event_base& base, event& ev);
// Activates the events of every signal that has been counted.
void evsignal_process(event_base& base);

}  // namespace loopscope
