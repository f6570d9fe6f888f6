#include "support/dispositions.h"

#include <cerrno>

#include "support/log.h"
#include "trace/trace.h"

namespace loopscope {
namespace {

// Makes sh_old just long enough for this signal.
bool make_room(SavedDispositions& sh_old, int signal) {
  if (sh_old.holds(signal)) return true;
  if (!sh_old.grow_to(signal + 1)) return false;
  trace(Step::sh_old_grown, base_of(sh_old), sh_old.size(), signal);
  return true;
}

}  // namespace

int evsignal_set_handler(SavedDispositions& sh_old, int signal,
                         void (*handler)(int)) {
  const TraceFrame frame;
  const Subject base = base_of(sh_old);
  Owned<struct sigaction> old;
  if (make_room(sh_old, signal))
    old = make_owned<struct sigaction>();

  struct sigaction ours = {};
  ours.sa_handler = handler;
  // The program's own reads and writes carry on after the handler.
  // The loop's wait never does: it fails with EINTR regardless.
  ours.sa_flags = SA_RESTART;
  // No second signal may interrupt the handler.
  sigfillset(&ours.sa_mask);

  if (!old || sigaction(signal, &ours, old.get()) == -1) {
    trace(Step::handler_refused, base, errno, signal);
    event_warn("cannot catch signal %d", signal);
    return -1;
  }
  trace(Step::handler_installed, base, {}, signal);
  sh_old[signal] = std::move(old);
  trace(Step::disposition_saved, base, {}, signal);
  return 0;
}

int evsignal_restore_handler(SavedDispositions& sh_old,
                             int signal) {
  if (!sh_old.holds(signal) || !sh_old[signal]) return 0;
  const auto old = std::move(sh_old[signal]);
  const int result = sigaction(signal, old.get(), nullptr);
  trace(Step::handler_restored, base_of(sh_old), result, signal);
  if (result == -1) event_warn("cannot restore signal %d", signal);
  return result;
}

void evsignal_restore_all(SavedDispositions& sh_old) {
  const TraceFrame frame;
  if (sh_old.size() == 0) return;
  for (int signal = 0; sh_old.holds(signal); ++signal)
    evsignal_restore_handler(sh_old, signal);
  sh_old.clear();
  trace(Step::sh_old_freed, base_of(sh_old));
}

}  // namespace loopscope
