#include "support/dispositions.h"

#include <cerrno>

#include "support/log.h"
#include "trace/trace.h"

namespace loopscope {
namespace {

// Grows sh_old to hold this signal. Returns false without memory.
bool make_room(SavedDispositions& sh_old, int signal) {
  if (sh_old.holds(signal)) return true;
  if (!sh_old.grow_to(signal + 1)) return false;
  trace(Step::sh_old_grown, base_of(sh_old), sh_old.size(), signal);
  return true;
}

}  // namespace

// Installs the handler, and saves the old disposition in sh_old.
int evsignal_set_handler(SavedDispositions& sh_old, int signal,
                         void (*handler)(int)) {
  const TraceFrame frame;
  Owned<struct sigaction> old;
  if (make_room(sh_old, signal))
    old = make_owned<struct sigaction>();

  struct sigaction ours = {};
  ours.sa_handler = handler;
  // Restart the program's interrupted reads and writes. The loop's
  // wait is never restarted: it fails with EINTR even so.
  ours.sa_flags = SA_RESTART;
  // Block all other signals while the handler runs.
  sigfillset(&ours.sa_mask);

  if (!old || sigaction(signal, &ours, old.get()) == -1) {
    trace(Step::handler_refused, base_of(sh_old), errno, signal);
    event_warn("cannot catch signal %d", signal);
    return -1;
  }
  trace<-5>(Step::handler_installed, base_of(sh_old), {}, signal);
  sh_old[signal] = std::move(old);
  trace(Step::disposition_saved, base_of(sh_old), {}, signal);
  return 0;
}

// Restores one signal's disposition from sh_old.
int evsignal_restore_handler(SavedDispositions& sh_old,
                             int signal) {
  if (!sh_old.holds(signal) || !sh_old[signal]) return 0;
  const auto old = std::move(sh_old[signal]);
  const int result = sigaction(signal, old.get(), nullptr);
  trace(Step::handler_restored, base_of(sh_old), result, signal);
  if (result == -1) event_warn("cannot restore signal %d", signal);
  return result;
}

// Restores every saved disposition, then frees sh_old.
void evsignal_restore_all(SavedDispositions& sh_old) {
  const TraceFrame frame;
  if (sh_old.size() == 0) return;
  for (int signal = 0; sh_old.holds(signal); ++signal)
    evsignal_restore_handler(sh_old, signal);
  sh_old.clear();
  trace(Step::sh_old_freed, base_of(sh_old));
}

}  // namespace loopscope
