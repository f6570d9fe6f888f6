// Making a base: a clock, a back end, one queue and perhaps a lock.
// In libevent: event.c.
#include <cstdlib>

#include "modern/internal/events.h"

namespace loopscope {
namespace {

// Returns true if an environment variable is set and may be used. A
// set-uid program ignores them all, because it must not trust its
// user.
bool environment_has(const event_base& base, const char* name) {
  return !(base.flags & EVENT_BASE_FLAG_IGNORE_ENV) &&
         secure_getenv(name);
}

// Copies the options into the base, and adds those that the
// environment sets.
void configure(event_base& base, const event_config& cfg) {
  base.limits = cfg.limits;
  base.flags = cfg.flags;
  if (environment_has(base, "EVENT_PRECISE_TIMER"))
    base.flags |= EVENT_BASE_FLAG_PRECISE_TIMER;
  if (environment_has(base, "EVENT_EPOLL_USE_CHANGELIST"))
    base.flags |= EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST;
  base.use_reinsert_timeout =
      environment_has(base, "EVENT_USE_REINSERT_TIMEOUT");
}

// Chooses the clock and reads it. The first reading is also the
// seed of the base's random numbers.
void start_clock(event_base& base) {
  const TraceFrame frame;
  evutil_configure_monotonic_time_(
      base.monotonic_timer,
      base.flags & EVENT_BASE_FLAG_PRECISE_TIMER);
  base.weakrand_seed = to_duration(gettime(base)).count();
}

// Starts the first back end that is allowed and that works. Returns
// false if there is none.
bool choose_backend(event_base& base, const event_config& cfg) {
  const TraceFrame frame;
  for (std::size_t i = 0; i < eventops.size(); ++i) {
    const eventop& candidate = *eventops[i];
    if (cfg.avoided[i] ||
        (cfg.require_features & ~candidate.features)) {
      trace<-2, -1>(Step::backend_unwanted, base, candidate.method,
                    cfg.avoided[i]);
      continue;
    }
    if (environment_has(base, candidate.off_switch)) {
      trace(Step::backend_skipped, base, candidate.method);
      continue;
    }
    base.evsel = &candidate;
    if (start_backend(base)) return true;
  }
  event_warnx("no event mechanism is available");
  return false;
}

// Gives the base a lock and a wake-up descriptor, if threads are
// set up. Returns false on failure. This cannot be done later,
// because by then a thread may be using the base.
bool prepare_for_threads(event_base& base) {
  const TraceFrame frame;
  if (!evthread_lock_fns_.alloc ||
      (base.flags & EVENT_BASE_FLAG_NOLOCK))
    return true;
  if (evthread_alloc_base_lock(base) &&
      evthread_make_base_notifiable(&base) == 0)
    return true;
  event_warnx("cannot prepare the base for threads");
  return false;
}

}  // namespace

}  // namespace loopscope

using namespace loopscope;

// Returns a new base with the given options, or null on failure.
event_base* event_base_new_with_config(const event_config* cfg) {
  const TraceFrame frame;
  const event_config options = cfg ? *cfg : event_config{};
  event_debug_note_first_base();
  auto* base = mm_new<event_base>();
  if (!base) {
    event_warn("cannot make a base");
    return nullptr;
  }
  trace<-5>(Step::base_new, *base, sizeof *base);
  configure(*base, options);
  trace(Step::base_configured, *base, base->flags,
        base->use_reinsert_timeout);
  start_clock(*base);
  if (!choose_backend(*base, options) ||
      event_base_priority_init(base, 1) == -1 ||
      !prepare_for_threads(*base)) {
    event_base_free(base);
    return nullptr;
  }
  if (secure_getenv("EVENT_SHOW_METHOD"))
    event_msgx("libevent using: %s", event_base_get_method(base));
  return base;
}

// Returns a new base with the default options, or null on failure.
// In 1.4 a failure ends the process.
event_base* event_base_new() {
  const TraceFrame frame;
  return event_base_new_with_config(nullptr);
}

// Sets the number of priorities. Returns 0 or -1. The active queues
// are replaced, so they must be empty. The number is below 256
// because ev_pri is one byte.
int event_base_priority_init(event_base* base, int npriorities) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  if (base->event_count_active > 0 || npriorities < 1 ||
      npriorities >= EVENT_MAX_PRIORITIES) {
    trace<-2, -1>(Step::priorities_refused, *base, npriorities);
    return -1;
  }
  if (npriorities == std::ssize(base->activequeues)) return 0;
  if (!base->activequeues.replace(npriorities)) {
    event_warn("cannot make %d active queues", npriorities);
    return -1;
  }
  trace<-4>(Step::priorities_set, *base, npriorities);
  return 0;
}

// Returns the number of priorities, which is the number of active
// queues.
int event_base_get_npriorities(event_base* base) {
  const TraceFrame frame;
  if (!base) base = current_base;
  const BaseLock lock(*base);
  return static_cast<int>(base->activequeues.size());
}

// Returns the name of the base's back end.
const char* event_base_get_method(const event_base* base) {
  return base->evsel->name;
}

// Returns the EV_FEATURE_ bits of the base's back end.
int event_base_get_features(const event_base* base) {
  return base->evsel->features;
}

// Returns the names of all the back ends, including any that the
// environment disables. A null pointer ends the list.
const char** event_get_supported_methods() {
  static const char* names[] = {eventops[0]->name,
                                eventops[1]->name,
                                eventops[2]->name, nullptr};
  return names;
}
