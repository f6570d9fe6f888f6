// libevent leaves its assertions on in the builds that people
// install: stopping at once beats corrupting a list and crashing
// somewhere else (util-internal.h).
#pragma once

#include "support/log.h"

#define EVUTIL_ASSERT(condition)                                \
  do {                                                          \
    if (!(condition)) [[unlikely]] {                            \
      loopscope::event_errx(loopscope::abort_status,            \
                            "%s:%d: Assertion %s failed in %s", \
                            __FILE__, __LINE__, #condition,     \
                            __func__);                          \
    }                                                           \
  } while (false)
