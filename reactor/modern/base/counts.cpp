// The base's counts of events. In libevent: event.c.
#include "modern/internal/events.h"

namespace loopscope {

// Adds a virtual event. That is only a count, which keeps the loop
// running while work goes on somewhere else.
void event_base_add_virtual_(event_base& base) {
  const TraceFrame frame;
  const BaseLock lock(base);
  const int count = ++base.virtual_event_count;
  trace(Step::virtual_count_set, base, count);
  base.virtual_event_count_max =
      std::max(base.virtual_event_count_max, count);
}

// Removes a virtual event. If it was the last, the loop is woken,
// because it may now have to return.
void event_base_del_virtual_(event_base& base) {
  const TraceFrame frame;
  const BaseLock lock(base);
  EVUTIL_ASSERT(base.virtual_event_count > 0);
  const int count = --base.virtual_event_count;
  trace(Step::virtual_count_set, base, count);
  if (count == 0 && evbase_need_notify(base))
    evthread_notify_base(base);
}

}  // namespace loopscope

using namespace loopscope;

// Returns the sum of the chosen counts. ADDED is event_count, so
// one event can count more than once.
int event_base_get_num_events(event_base* base, unsigned counters) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  int sum = 0;
  if (counters & EVENT_BASE_COUNT_ACTIVE)
    sum += base->event_count_active;
  if (counters & EVENT_BASE_COUNT_VIRTUAL)
    sum += base->virtual_event_count;
  if (counters & EVENT_BASE_COUNT_ADDED) sum += base->event_count;
  return sum;
}

// Returns the sum of the highest values that the chosen counts have
// had. With `clear`, those values start again from 0.
int event_base_get_max_events(event_base* base, unsigned counters,
                              int clear) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  const auto take = [&](unsigned counter, int& peak) {
    if (!(counters & counter)) return 0;
    return clear ? std::exchange(peak, 0) : peak;
  };
  return take(EVENT_BASE_COUNT_ACTIVE,
              base->event_count_active_max) +
         take(EVENT_BASE_COUNT_VIRTUAL,
              base->virtual_event_count_max) +
         take(EVENT_BASE_COUNT_ADDED, base->event_count_max);
}
