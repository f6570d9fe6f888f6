#pragma once

#include <event.h>

#include "recording.h"

namespace loopscope::testing {

// Require the state rebuilt from the trace to equal the reactor's own memory.
void require_same(Recording& recording, const event& ev);
void require_same(Recording& recording, const event_base& base);

}  // namespace loopscope::testing
