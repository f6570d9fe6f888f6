// Finding events from their base. 2.1 has no list of all events, so
// this searches every structure that can hold one.
// In libevent: event.c.
#include <cstdio>
#include <span>

#include "modern/internal/events.h"

namespace loopscope {
namespace {

// Each foreach_ function calls `visit` with one event at a time. If
// `visit` returns something other than 0, it stops and returns
// that.

// Visits the events on every list of a table.
int foreach_listed(const auto& table, const auto& visit) {
  for (const auto& entry : table) {
    if (!entry) continue;
    for (event& ev : entry->events)
      if (const int result = visit(ev)) return result;
  }
  return 0;
}

// Visits the events that have a deadline.
int foreach_timed(event_base& base, const auto& visit) {
  for (event* ev : std::span(base.timeheap.p, base.timeheap.n))
    if (const int result = visit(*ev)) return result;
  return foreach_listed(base.common_timeout_queues, visit);
}

// Visits the events on the active queues, and skips the callbacks
// that are not part of an event.
int foreach_active(event_base& base, const auto& visit) {
  for (const evcallback_list& queue : base.activequeues) {
    for (event_callback& evcb : queue) {
      if (!(evcb.evcb_flags & EVLIST_INIT)) continue;
      if (const int result = visit(event_callback_to_event(evcb)))
        return result;
    }
  }
  return 0;
}

// Visits every pending or active event once. An event can be in
// three places, and its flags tell whether it was visited earlier.
int event_base_foreach_event_nolock_(event_base& base,
                                     const auto& visit) {
  const auto unless = [&visit](int seen) {
    return [&visit, seen](event& ev) {
      return ev.ev_flags & seen ? 0 : visit(ev);
    };
  };
  int result = foreach_listed(base.io, visit);
  if (!result) result = foreach_listed(base.sigmap, visit);
  if (!result)
    result = foreach_timed(base, unless(EVLIST_INSERTED));
  if (result) return result;
  return foreach_active(base,
                        unless(EVLIST_INSERTED | EVLIST_TIMEOUT));
}

// Prints the part that both kinds of line begin with.
void dump_event(FILE* output, const event& ev, int conditions) {
  constexpr std::pair<int, const char*> names[] = {
      {EV_READ, "Read"},       {EV_WRITE, "Write"},
      {EV_CLOSED, "EOF"},      {EV_SIGNAL, "Signal"},
      {EV_PERSIST, "Persist"}, {EV_ET, "ET"},
      {EV_TIMEOUT, "Timeout"}};
  std::fprintf(output, "  %p [%s %d]",
               static_cast<const void*>(&ev),
               ev.ev_events & EV_SIGNAL ? "sig" : "fd ", ev.ev_fd);
  for (const auto& [bit, name] : names)
    if (conditions & bit) std::fprintf(output, " %s", name);
  if (ev.ev_flags & EVLIST_INTERNAL)
    std::fputs(" Internal", output);
}

// Prints a line if the event is pending.
int dump_inserted_event(FILE* output, const event& ev) {
  if (!(ev.ev_flags & (EVLIST_INSERTED | EVLIST_TIMEOUT))) return 0;
  dump_event(output, ev, ev.ev_events & ~EV_TIMEOUT);
  if (ev.ev_flags & EVLIST_TIMEOUT) {
    const timeval due =
        untagged(ev.ev_timeout) + ev.ev_base->tv_clock_diff;
    std::fprintf(output, " Timeout=%ld.%06ld", due.tv_sec,
                 due.tv_usec);
  }
  std::fputc('\n', output);
  return 0;
}

// Prints a line if the event's callback is queued.
int dump_active_event(FILE* output, const event& ev) {
  if (!(ev.ev_flags & queued_flags)) return 0;
  dump_event(output, ev, ev.ev_res);
  std::fprintf(output, " priority=%d\n", ev.ev_pri);
  return 0;
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// Calls `visit` for every pending or active event, until it returns
// something other than 0. Returns that, or 0. The lock is held all
// the time, so `visit` must not call functions that take it.
int event_base_foreach_event(event_base* base,
                             event_base_foreach_event_cb visit,
                             void* arg) {
  const TraceFrame frame;
  if (!base || !visit) return -1;
  const BaseLock lock(*base);
  return event_base_foreach_event_nolock_(
      *base, [&](event& ev) { return visit(base, &ev, arg); });
}

// Prints the pending and the active events for a person to read.
// The format may change.
void event_base_dump_events(event_base* base, FILE* output) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  std::fputs("Inserted events:\n", output);
  event_base_foreach_event_nolock_(*base, [output](event& ev) {
    return dump_inserted_event(output, ev);
  });
  std::fputs("Active events:\n", output);
  event_base_foreach_event_nolock_(*base, [output](event& ev) {
    return dump_active_event(output, ev);
  });
}

// Activates a descriptor's events as if it were ready for `events`.
// With EV_TIMEOUT, it activates instead those that have a deadline.
void event_base_active_by_fd(event_base* base, int fd,
                             short events) {
  const TraceFrame frame(Cause::own);
  const BaseLock lock(*base);
  if (!(events & EV_TIMEOUT)) {
    evmap_io_active_(*base, fd, events & io_conditions);
    return;
  }
  foreach_timed(*base, [fd](event& ev) {
    if (ev.ev_fd == fd) event_active_nolock_(ev, EV_TIMEOUT, 1);
    return 0;
  });
}

// Activates a signal's events as if the signal had arrived once.
void event_base_active_by_signal(event_base* base, int sig) {
  const TraceFrame frame(Cause::own);
  const BaseLock lock(*base);
  evmap_signal_active_(*base, sig, 1);
}
