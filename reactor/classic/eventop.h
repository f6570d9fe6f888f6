// A back end is a way of asking the kernel which descriptors are
// ready. The loop knows it only as a table of functions, so the
// same loop runs on all three. In libevent: event-internal.h.
#pragma once

#include <event.h>

#include "common/method.h"
#include "support/time.h"

namespace loopscope {

struct BackendState;

// Each function finds its state in base.evbase. An int result is 0,
// or -1 for failure. Signal events are not passed to these.
struct eventop {
  const char* name;        // event_base_get_method returns it
  Method method;           // the same, as a number
  const char* off_switch;  // environment variable to disable it

  // Returns a new state, or null on failure.
  BackendState* (*init)();
  // Start and stop watching an event's descriptor.
  int (*add)(event_base& base, event& ev);
  int (*del)(event_base& base, event& ev);
  // Waits, then activates the events that are ready.
  int (*dispatch)(event_base& base, Wait wait);
  // Frees the state.
  void (*dealloc)(event_base& base);
};

extern const eventop epollops;
extern const eventop pollops;
extern const eventop selectops;

// In libevent, each back end has its own copy of the code below.

// Starts the best back end that works. Having none is fatal.
void backend_choose(event_base& base);

// Starts this back end and the signal pair. Returns true if it did.
bool backend_init(event_base& base, const eventop& op);

// Stops the back end and closes the signal pair.
void backend_dealloc(event_base& base);

// Start and stop watching an event's signal or descriptor.
int backend_add(event_base& base, event& ev);
int backend_del(event_base& base, event& ev);

// Handles signals and errors after a wait that returned `ready`.
// Call it first. Returns false if dispatch must fail.
bool backend_woke(event_base& base, int ready);

}  // namespace loopscope
