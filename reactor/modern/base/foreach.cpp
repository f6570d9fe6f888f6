// Finding events from their base. 2.1 has no list of all events,
// so this means walking every structure that can hold one.
// libevent has these in event.c.
#include <cstdio>
#include <span>

#include "modern/internal/base_lock.h"
#include "modern/internal/events.h"

namespace loopscope {
namespace {

// In these walks `visit` takes an event, and ends the walk by
// giving something other than 0, which is then the result.

// Walks a table whose entries have lists.
int foreach_listed(const auto& table, const auto& visit) {
  for (const auto& entry : table) {
    if (!entry) continue;
    for (event& ev : entry->events)
      if (const int result = visit(ev)) return result;
  }
  return 0;
}

// Walks the events that have a deadline.
int foreach_timed(event_base& base, const auto& visit) {
  for (event* ev : std::span(base.timeheap.p, base.timeheap.n))
    if (const int result = visit(*ev)) return result;
  return foreach_listed(base.common_timeout_queues, visit);
}

// Walks the active queues, whose entries are not all events.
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

// An event can be in three places. Its flags tell whether an
// earlier part of the walk has met it.
int event_base_foreach_event_nolock_(event_base& base,
                                     const auto& visit) {
  const auto unless = [&visit](int seen) {
    return [&visit, seen](event& ev) {
      return ev_flags(ev) & seen ? 0 : visit(ev);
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

// Prints what the two kinds of line of a dump begin with.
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
  if (ev_flags(ev) & EVLIST_INTERNAL)
    std::fputs(" Internal", output);
}

// One line for an event that is waiting for something.
int dump_inserted_event(FILE* output, const event& ev) {
  if (!(ev_flags(ev) & (EVLIST_INSERTED | EVLIST_TIMEOUT)))
    return 0;
  dump_event(output, ev, ev.ev_events & ~EV_TIMEOUT);
  if (ev_flags(ev) & EVLIST_TIMEOUT) {
    const timeval due =
        untagged(ev.ev_timeout) + ev.ev_base->tv_clock_diff;
    std::fprintf(output, " Timeout=%ld.%06ld", due.tv_sec,
                 due.tv_usec);
  }
  std::fputc('\n', output);
  return 0;
}

// One line for an event whose callback is queued.
int dump_active_event(FILE* output, const event& ev) {
  if (!(ev_flags(ev) & queued_flags)) return 0;
  dump_event(output, ev, ev.ev_res);
  std::fprintf(output, " priority=%d\n", ev_pri(ev));
  return 0;
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// The lock is held throughout, so `visit` cannot call the base.
int event_base_foreach_event(event_base* base,
                             event_base_foreach_event_cb visit,
                             void* arg) {
  const TraceFrame frame;
  if (!base || !visit) return -1;
  const BaseLock lock(*base);
  return event_base_foreach_event_nolock_(
      *base, [&](event& ev) { return visit(base, &ev, arg); });
}

// For a person to read. The layout is not a promise.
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

// Acts as though the descriptor were ready, or its time were up.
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

// Acts as though the signal had arrived once.
void event_base_active_by_signal(event_base* base, int sig) {
  const TraceFrame frame(Cause::own);
  const BaseLock lock(*base);
  evmap_signal_active_(*base, sig, 1);
}
