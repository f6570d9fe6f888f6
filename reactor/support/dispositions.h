// What a process does on a signal, its disposition, belongs to the
// whole process. A library only borrows it: it saves the old one
// when it installs its handler, and puts that back afterwards.
#pragma once

#include <csignal>

#include "support/array.h"

namespace loopscope {

// sh_old: the saved dispositions by signal number, null where none
// is saved. Its length is libevent's sh_old_max. It must be a
// member of a base, which its steps are then about.
using SavedDispositions = Array<Owned<struct sigaction>>;

// Installs the handler and saves what it replaces. Gives 0, or
// warns and gives -1 (signal.c).
int evsignal_set_handler(SavedDispositions& sh_old, int signal,
                         void (*handler)(int));

// Puts the saved disposition back, if there is one. Gives 0, or
// warns and gives -1 (signal.c).
int evsignal_restore_handler(SavedDispositions& sh_old, int signal);

// Puts them all back and releases sh_old, when a base goes away.
void evsignal_restore_all(SavedDispositions& sh_old);

}  // namespace loopscope
