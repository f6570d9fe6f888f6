// Making a base: a clock, a back end, one queue and perhaps a lock.
// libevent has this in event.c.
#include <cstdlib>

#include "modern/internal/debug_mode.h"
#include "modern/internal/notify.h"
#include "support/log.h"

namespace loopscope {
namespace {

// Whether an environment variable exists, and may be obeyed. A
// set-uid program ignores them: its user is not to be trusted.
bool environment_has(const event_base& base, const char* name) {
  return !(base.flags & EVENT_BASE_FLAG_IGNORE_ENV) &&
         secure_getenv(name);
}

// Copies the wishes, and adds those of the environment.
void configure(event_base& base, const event_config& cfg) {
  base.flags = cfg.flags;
  base.limits = cfg.limits;
  if (environment_has(base, "EVENT_PRECISE_TIMER"))
    base.flags |= EVENT_BASE_FLAG_PRECISE_TIMER;
  if (environment_has(base, "EVENT_EPOLL_USE_CHANGELIST"))
    base.flags |= EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST;
  base.use_reinsert_timeout =
      environment_has(base, "EVENT_USE_REINSERT_TIMEOUT");
  trace(Step::base_configured, base, base.flags,
        base.use_reinsert_timeout);
}

// The first reading also seeds the choice of where scans start.
void start_clock(event_base& base) {
  const TraceFrame frame;
  evutil_configure_monotonic_time_(
      base.monotonic_timer,
      base.flags & EVENT_BASE_FLAG_PRECISE_TIMER);
  base.weakrand_seed = to_duration(gettime(base)).count();
}

// Takes the first back end that is allowed and that starts.
bool choose_backend(event_base& base, const event_config& cfg) {
  const TraceFrame frame;
  for (std::size_t i = 0; i < eventops.size(); ++i) {
    const eventop& candidate = *eventops[i];
    if (cfg.avoided[i] ||
        (cfg.require_features & ~candidate.features)) {
      trace(Step::backend_unwanted, base, candidate.method,
            cfg.avoided[i]);
    } else if (environment_has(base, candidate.disabled_by)) {
      trace(Step::backend_skipped, base, candidate.method);
    } else {
      base.evsel = &candidate;
      if (start_backend(base)) return true;
    }
  }
  event_warnx("no event mechanism is available");
  return false;
}

// Decided now and for good: a lock cannot be added to a base that
// some thread may already be using.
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

bool start_backend(event_base& base) {
  const TraceFrame frame;
  base.evbase = base.evsel->init(base);
  if (!base.evbase) {
    trace(Step::backend_failed, base, base.evsel->method);
    return false;
  }
  trace(Step::backend_chosen, base, base.evsel->method);
  evsig_init_(base);
  return true;
}

}  // namespace loopscope

using namespace loopscope;

event_base* event_base_new_with_config(const event_config* cfg) {
  const TraceFrame frame;
  const event_config wishes = cfg ? *cfg : event_config{};
  event_debug_note_first_base();
  auto* base = mm_new<event_base>();
  if (!base) {
    event_warn("cannot make a base");
    return nullptr;
  }
  trace(Step::base_new, *base, sizeof *base);
  configure(*base, wishes);
  start_clock(*base);
  if (!choose_backend(*base, wishes) ||
      event_base_priority_init(base, 1) == -1 ||
      !prepare_for_threads(*base)) {
    event_base_free(base);
    return nullptr;
  }
  if (secure_getenv("EVENT_SHOW_METHOD"))
    event_msgx("libevent using: %s", event_base_get_method(base));
  return base;
}

// Unlike 1.4's, it reports failure instead of ending the process.
event_base* event_base_new() {
  const TraceFrame frame;
  return event_base_new_with_config(nullptr);
}

// The queues are replaced, so they must be empty. ev_pri is one
// byte, which sets the limit.
int event_base_priority_init(event_base* base, int npriorities) {
  const TraceFrame frame;
  const BaseLock lock(*base);
  if (base->event_count_active > 0 || npriorities < 1 ||
      npriorities >= EVENT_MAX_PRIORITIES) {
    trace(Step::priorities_refused, *base, npriorities);
    return -1;
  }
  if (npriorities == std::ssize(base->activequeues)) return 0;
  if (!base->activequeues.replace(npriorities)) {
    event_warn("cannot make %d active queues", npriorities);
    return -1;
  }
  trace(Step::priorities_set, *base, npriorities);
  return 0;
}

int event_base_get_npriorities(event_base* base) {
  const TraceFrame frame;
  if (!base) base = current_base;
  const BaseLock lock(*base);
  return static_cast<int>(base->activequeues.size());
}

const char* event_base_get_method(const event_base* base) {
  return base->evbase->name();
}

int event_base_get_features(const event_base* base) {
  return base->evsel->features;
}

// What this build has, whatever the environment switches off.
const char** event_get_supported_methods() {
  static const char* names[] = {eventops[0]->name,
                                eventops[1]->name,
                                eventops[2]->name, nullptr};
  return names;
}
