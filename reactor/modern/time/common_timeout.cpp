#include "modern/internal/common_timeout.h"

#include "heap_element.h"
#include "modern/internal/base_lock.h"
#include "modern/internal/events.h"
#include "modern/internal/timeouts.h"
#include "support/log.h"

namespace loopscope {
namespace {

// The callback of timeout_event. It does for the list what
// timeout_process does for the heap.
void common_timeout_callback(int /*fd*/, short /*what*/,
                             void* arg) {
  const TraceFrame frame(Cause::expiry);
  auto& list = *static_cast<common_timeout_list*>(arg);
  const int index = common_timeout_idx(list.duration);
  const BaseLock lock(*list.base);
  const timeval now = gettime(*list.base);
  while (event* head = list.events.first()) {
    if (untagged(head->ev_timeout) > now) {
      trace(Step::common_not_due, *head, to_duration(now), index);
      common_timeout_schedule(list);
      return;
    }
    trace(Step::common_due, *head, to_duration(now), index);
    event_expire(*head);
  }
  trace(Step::common_list_empty, list.timeout_event, {}, index);
}

// A duration with no tag, and with whole seconds carried out of
// its microseconds. Exactly a million stays as it is, as upstream.
timeval normalized(const event_base& base, timeval duration) {
  if (duration.tv_usec <= microseconds_per_second) return duration;
  if (is_common_timeout(base, duration))
    duration = untagged(duration);
  return to_timeval(to_duration(duration));
}

// The list that already has this duration, or null.
common_timeout_list* find_list(event_base& base, timeval duration) {
  for (const auto& list : base.common_timeout_queues) {
    if (list && untagged(list->duration) == duration)
      return list.get();
  }
  return nullptr;
}

// Makes the next list, or warns and gives null.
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
  event_assign_internal(list->timeout_event, "timeout_event", base,
                        -1, common_timeout_callback, list.get());
  ++base.n_common_timeouts;
  trace(Step::common_list_made, list->timeout_event,
        to_duration(duration), index);
  return (base.common_timeout_queues[index] = std::move(list))
      .get();
}

}  // namespace

common_timeout_list& get_common_timeout_list(event_base& base,
                                             timeval time) {
  return *base.common_timeout_queues[common_timeout_idx(time)];
}

// The newcomer nearly always belongs at the tail, so the search
// starts there. The exception is a repeating timer, whose deadline
// counts from its last one and not from now.
void insert_common_timeout_inorder(common_timeout_list& list,
                                   event& ev) {
  int overtaken = 0;
  event* before = list.events.last();
  for (; before && before->ev_timeout > ev.ev_timeout; ++overtaken)
    before = list.events.previous(*before);
  if (before) {
    list.events.insert_after(*before, ev);
  } else {
    list.events.insert_head(ev);
  }
  trace(Step::common_joined, ev, overtaken,
        common_timeout_idx(list.duration));
}

// If this was the head, timeout_event is left as it is. Firing once
// for nothing is cheaper than touching the heap at every reset.
void remove_common_timeout(common_timeout_list& list, event& ev) {
  list.events.remove(ev);
  // The link is done with, and its memory is the slot number again.
  ev.ev_timeout_pos.min_heap_idx = not_in_heap;
  trace(Step::common_left, ev, {},
        common_timeout_idx(list.duration));
}

// Without its tag, the deadline goes into the heap like any other.
void common_timeout_schedule(common_timeout_list& list) {
  const TraceFrame frame;
  const timeval deadline =
      untagged(list.events.first()->ev_timeout);
  event_add_nolock_(list.timeout_event, &deadline, true);
}

}  // namespace loopscope

using namespace loopscope;

const timeval* event_base_init_common_timeout(
    event_base* base, const timeval* duration) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  const timeval plain = normalized(*base, *duration);
  if (common_timeout_list* list = find_list(*base, plain)) {
    trace(Step::common_list_reused, *base, to_duration(plain),
          common_timeout_idx(list->duration));
    return &list->duration;
  }
  common_timeout_list* list = make_list(*base, plain);
  return list ? &list->duration : nullptr;
}
