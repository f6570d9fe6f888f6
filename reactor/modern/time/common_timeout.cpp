// A server may give ten thousand connections the same timeout, and
// reset each whenever data arrives. These need no heap: timers of
// one duration expire in the order in which they were added, so a
// plain list stays sorted. Only the list's head matters to the
// loop, and one internal timer represents it in the heap.
// In libevent: event.c.
#include "heap_element.h"
#include "modern/internal/events.h"
#include "trace/values.h"

namespace loopscope {
namespace {

// Returns the duration without a tag, and with whole seconds moved
// from tv_usec to tv_sec. As in libevent, exactly a million
// microseconds are left as they are.
timeval normalized(const event_base& base, timeval duration) {
  if (duration.tv_usec <= microseconds_per_second) return duration;
  if (is_common_timeout(base, duration))
    duration = untagged(duration);
  return to_timeval(to_duration(duration));
}

// Returns the list that has this duration, or null.
common_timeout_list* find_list(event_base& base, timeval duration) {
  for (const auto& list : base.common_timeout_queues) {
    if (list && untagged(list->duration) == duration)
      return list.get();
  }
  return nullptr;
}

// Returns a new list for this duration, or warns and returns null.
common_timeout_list* make_list(event_base& base, timeval duration) {
  const TraceFrame frame;
  const int index = base.n_common_timeouts;
  if (index == MAX_COMMON_TIMEOUTS) {
    event_warnx("a base can have only %d common timeouts", index);
    return nullptr;
  }
  auto list = make_owned<common_timeout_list>();
  if (!list || !base.common_timeout_queues.grow_to_hold(index)) {
    event_warn("cannot make a common timeout");
    return nullptr;
  }
  list->base = &base;
  list->duration = duration;
  list->duration.tv_usec |=
      COMMON_TIMEOUT_MAGIC | index << COMMON_TIMEOUT_IDX_SHIFT;
  trace_internal_name(list->timeout_event, "timeout_event");
  event_assign_internal(list->timeout_event, base, -1,
                        common_timeout_callback, list.get());
  trace<2>(Step::common_list_made, list->timeout_event,
           to_duration(duration), index);
  base.common_timeout_queues[index] = std::move(list);
  ++base.n_common_timeouts;
  return base.common_timeout_queues[index].get();
}

}  // namespace

// Returns the list that a tagged time names.
common_timeout_list& get_common_timeout_list(event_base& base,
                                             timeval time) {
  return *base.common_timeout_queues[common_timeout_idx(time)];
}

// Puts the event on the list, behind all that are due no later.
// That is nearly always the tail, so the search starts there. The
// exception is a repeating timer, whose deadline is counted from
// its last deadline and not from now.
void insert_common_timeout_inorder(common_timeout_list& list,
                                   event& ev) {
  event* before = list.events.last();
  while (before && before->ev_timeout > ev.ev_timeout)
    before = list.events.previous(*before);
  if (before) {
    list.events.insert_after(*before, ev);
  } else {
    list.events.insert_head(ev);
  }
  trace<-5>(Step::common_joined, ev, traced_count_behind(ev),
            common_timeout_idx(list.duration));
}

// Takes the event off the list. If it was the head, the internal
// timer is not moved: to fire once for nothing costs less than to
// change the heap at every reset.
void remove_common_timeout(common_timeout_list& list, event& ev) {
  list.events.remove(ev);
  trace(Step::common_left, ev, {},
        common_timeout_idx(list.duration));
  // The link shares its memory with the heap index.
  min_heap_idx(ev) = not_in_heap;
}

// Sets the list's internal timer to the deadline of its head. The
// tag is removed, so that timer goes into the heap.
void common_timeout_schedule(common_timeout_list& list) {
  const TraceFrame frame;
  const timeval deadline =
      untagged(list.events.first()->ev_timeout);
  event_add_nolock_(list.timeout_event, &deadline, true);
}

// The callback of a list's internal timer. Activates the events on
// the list that are due, as timeout_process does for the heap, and
// sets the timer for the next one.
void common_timeout_callback(int /*fd*/, short /*what*/,
                             void* arg) {
  const TraceFrame frame(Cause::expiry);
  auto& list = *static_cast<common_timeout_list*>(arg);
  const BaseLock lock(*list.base);
  const timeval now = gettime(*list.base);
  while (event* head = list.events.first()) {
    const bool due = untagged(head->ev_timeout) <= now;
    trace(due ? Step::common_due : Step::common_not_due, *head,
          to_duration(now), common_timeout_idx(list.duration));
    if (!due) return common_timeout_schedule(list);
    event_expire(*head);
  }
  trace<-7>(Step::common_list_empty, list.timeout_event, {},
            common_timeout_idx(list.duration));
}

}  // namespace loopscope

using namespace loopscope;

// Returns the duration with a tag that names its list, and makes
// the list if there is none. event_add puts an event with such a
// timeout on that list. Returns null on failure.
const timeval* event_base_init_common_timeout(
    event_base* base, const timeval* duration) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  const timeval length = normalized(*base, *duration);
  if (common_timeout_list* list = find_list(*base, length)) {
    trace(Step::common_list_reused, *base, to_duration(length),
          common_timeout_idx(list->duration));
    return &list->duration;
  }
  common_timeout_list* list = make_list(*base, length);
  return list ? &list->duration : nullptr;
}
