// The evmap's table of signals. It needs no counts: a signal is
// caught for as long as its list is not empty.
#include "modern/internal/events.h"

namespace loopscope {

EvmapResult evmap_signal_add_(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  const int signal = ev.ev_fd;
  if (signal < 0 || signal >= NSIG) return EvmapResult::failed;
  evmap_signal* entry = evmap_make(base.sigmap, signal);
  if (!entry) return EvmapResult::failed;
  if (entry->events.empty() && evsig_add(base, signal) == -1)
    return EvmapResult::failed;

  entry->events.insert_head(ev);
  trace(Step::evmap_signal_joined, ev, {}, signal);
  return EvmapResult::changed;
}

EvmapResult evmap_signal_del_(event& ev) {
  const TraceFrame frame;
  event_base& base = *ev.ev_base;
  const int signal = ev.ev_fd;
  evmap_signal* entry = evmap_find(base.sigmap, signal);
  if (!entry) return EvmapResult::failed;

  entry->events.remove(ev);
  trace(Step::evmap_signal_left, ev, {}, signal);
  if (entry->events.empty() && evsig_del(base, signal) == -1)
    return EvmapResult::failed;
  return EvmapResult::changed;
}

void evmap_signal_active_(event_base& base, int signal,
                          int ncalls) {
  const TraceFrame frame;
  const evmap_signal* entry = evmap_find(base.sigmap, signal);
  if (!entry) return;
  for (event& ev : entry->events)
    event_active_nolock_(ev, EV_SIGNAL, static_cast<short>(ncalls));
}

bool evmap_signal_reinit_(event_base& base) {
  const TraceFrame frame;
  bool succeeded = true;
  for (int signal = 0; base.sigmap.holds(signal); ++signal) {
    const evmap_signal* entry = base.sigmap[signal].get();
    if (!entry || entry->events.empty()) continue;
    if (evsig_add(base, signal) == -1) succeeded = false;
  }
  return succeeded;
}

}  // namespace loopscope
