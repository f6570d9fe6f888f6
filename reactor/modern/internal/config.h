// The wishes that a base is made with (event-internal.h).
#pragma once

#include <climits>
#include <optional>

#include "modern/internal/eventop.h"
#include "support/time.h"

namespace loopscope {

// A queue is normally served until it is empty, however long that
// takes, and meanwhile nobody looks for more urgent events. These
// limits make the loop break off and poll.
struct DispatchLimits {
  std::optional<timeval> max_dispatch_time;  // empty: no limit
  int max_dispatch_callbacks = INT_MAX;
  // The most urgent priority that the two limits apply to.
  int limit_callbacks_after_prio = 1;
};

}  // namespace loopscope

struct event_config {
  // By position in `eventops`: must this back end be passed over?
  std::array<bool, loopscope::eventops.size()> avoided{};
  int require_features = 0;  // EV_FEATURE_ bits
  int flags = 0;             // EVENT_BASE_FLAG_ bits
  int n_cpus_hint = 0;       // matters only on Windows
  loopscope::DispatchLimits limits;
};
