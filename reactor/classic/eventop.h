// A back end is a way of asking the kernel which descriptors are
// ready. The loop knows it only as a table of functions, so the
// same loop runs on all three. libevent declares the table in
// event-internal.h.
#pragma once

#include <event.h>

#include "support/time.h"
#include "trace/step.h"

namespace loopscope {

struct BackendState;

// Each function finds its state in base.evbase. An int result is 0,
// or -1 for failure. Signal events never come here.
struct eventop {
  const char* name;        // as event_base_get_method gives it
  Method method;           // the same, for the trace
  const char* off_switch;  // the variable that rules it out

  // Makes the state, or gives null.
  BackendState* (*init)();
  // Start and stop watching an event's descriptor.
  int (*add)(event_base& base, event& ev);
  int (*del)(event_base& base, event& ev);
  // Waits, and then activates the events that have happened.
  int (*dispatch)(event_base& base, Wait wait);
  // Releases the state.
  void (*dealloc)(event_base& base);
};

extern const eventop epollops;
extern const eventop pollops;
extern const eventop selectops;

// The rest is what each of libevent's back ends does for itself,
// in the same way. Here it is written once.

// Starts the best back end that works. Having none is fatal.
void backend_choose(event_base& base);

// Starts this back end, and the signal pair with it.
bool backend_init(event_base& base, const eventop& op);

// Stops both.
void backend_dealloc(event_base& base);

// Start and stop watching an event's signal or descriptor.
int backend_add(event_base& base, event& ev);
int backend_del(event_base& base, event& ev);

// The first thing to do with the result of a wait: sees to signals
// and errors. False if dispatch must fail.
bool backend_woke(event_base& base, int ready);

}  // namespace loopscope
