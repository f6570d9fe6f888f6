// A signal's disposition is what the process does when the signal
// arrives. There is one for the whole process. So a library saves
// the old one when it installs its handler, and restores it later.
// In libevent: signal.c.
#pragma once

#include <csignal>

#include "support/array.h"

namespace loopscope {

// sh_old: the saved dispositions by signal number, or null where
// none is saved. Its length is libevent's sh_old_max. It must be a
// member of a base, so that its steps are shown with that base.
using SavedDispositions = Array<Owned<struct sigaction>>;

// Installs the handler and saves the old disposition. Returns 0, or
// logs a warning and returns -1.
int evsignal_set_handler(SavedDispositions& sh_old, int signal,
                         void (*handler)(int));

// Restores the saved disposition, if there is one. Returns 0, or
// logs a warning and returns -1.
int evsignal_restore_handler(SavedDispositions& sh_old, int signal);

// Restores them all and frees sh_old, when a base is freed.
void evsignal_restore_all(SavedDispositions& sh_old);

}  // namespace loopscope
