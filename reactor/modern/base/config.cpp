// A configuration only collects wishes. They take effect when a
// base is made from it. libevent has these functions in event.c.
#include "modern/internal/config.h"

#include <event2/event.h>

#include <string_view>

using namespace loopscope;

event_config* event_config_new() {
  return mm_new<event_config>();
}

// A base copies what it needs, so this may follow at once.
void event_config_free(event_config* cfg) {
  mm_delete(cfg);
}

// A name that no back end has is not an error: it may be that of
// another system's, such as "kqueue".
int event_config_avoid_method(event_config* cfg,
                              const char* method) {
  for (std::size_t i = 0; i < eventops.size(); ++i) {
    if (eventops[i]->name == std::string_view(method))
      cfg->avoided[i] = true;
  }
  return 0;
}

// Replaces any earlier requirement.
int event_config_require_features(event_config* cfg, int features) {
  if (!cfg) return -1;
  cfg->require_features = features;
  return 0;
}

// Adds to any earlier flags.
int event_config_set_flag(event_config* cfg, int flag) {
  if (!cfg) return -1;
  cfg->flags |= flag;
  return 0;
}

int event_config_set_num_cpus_hint(event_config* cfg, int cpus) {
  if (!cfg) return -1;
  cfg->n_cpus_hint = cpus;
  return 0;
}

// Trades throughput for latency: each interruption costs a poll.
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
