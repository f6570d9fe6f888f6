// A configuration only collects options. They take effect when a
// base is made from it. In libevent: event.c.
#include <event2/event.h>

#include <string_view>

#include "modern/internal/event_base.h"

using namespace loopscope;

// Returns a configuration with the default options, or null.
event_config* event_config_new() {
  return mm_new<event_config>();
}

// Frees a configuration. A base copies what it needs, so this can
// be done as soon as the base is made.
void event_config_free(event_config* cfg) {
  mm_delete(cfg);
}

// Forbids the back end of this name, and returns 0. An unknown name
// is not an error: it may be another system's back end, such as
// "kqueue".
int event_config_avoid_method(event_config* cfg,
                              const char* method) {
  for (std::size_t i = 0; i < eventops.size(); ++i) {
    if (eventops[i]->name == std::string_view(method))
      cfg->avoided[i] = true;
  }
  return 0;
}

// Allows only back ends with these EV_FEATURE_ bits. This replaces
// any earlier requirement. Returns 0, or -1 if `cfg` is null.
int event_config_require_features(event_config* cfg, int features) {
  if (!cfg) return -1;
  cfg->require_features = features;
  return 0;
}

// Adds EVENT_BASE_FLAG_ bits to those that are already set.
int event_config_set_flag(event_config* cfg, int flag) {
  if (!cfg) return -1;
  cfg->flags |= flag;
  return 0;
}

// Stores a number of CPUs, which only Windows uses.
int event_config_set_num_cpus_hint(event_config* cfg, int cpus) {
  if (!cfg) return -1;
  cfg->n_cpus_hint = cpus;
  return 0;
}

// Limits how long, and how many, callbacks may run before the loop
// polls again. The limits apply to `min_priority` and to all less
// urgent queues. Urgent events then wait less, but each extra poll
// takes time.
int event_config_set_max_dispatch_interval(
    event_config* cfg, const timeval* max_interval,
    int max_callbacks, int min_priority) {
  DispatchLimits& limits = cfg->limits = {};
  if (max_interval && max_interval->tv_sec >= 0)
    limits.max_dispatch_time = *max_interval;
  if (max_callbacks >= 0)
    limits.max_dispatch_callbacks = max_callbacks;
  limits.limit_callbacks_after_prio = std::max(min_priority, 0);
  return 0;
}
