// Deadlines: where they are kept, and what the loop does about
// them. An event with EVLIST_TIMEOUT is in the heap, unless its
// deadline is tagged; then it is on a common-timeout list.
//
// libevent has these functions in event.c.
#pragma once

#include "modern/internal/event_base.h"

namespace loopscope {

// Files the event by its ev_timeout. The heap must have room.
void event_queue_insert_timeout(event& ev);

// Takes it out of the heap or its list.
void event_queue_remove_timeout(event& ev);

// Does both, for an event whose ev_timeout was `old_deadline`. From
// heap to heap it sifts once instead of twice, which can leave
// equal deadlines in another order. Upstream compiles this only
// with USE_REINSERT_TIMEOUT, which no build defines. Here the
// variable EVENT_USE_REINSERT_TIMEOUT turns it on for a run.
void event_queue_reinsert_timeout(event& ev, timeval old_deadline);

// How long the loop may sleep: until the earliest deadline.
Wait timeout_next(event_base& base);

// Activates every event whose deadline has passed.
void timeout_process(event_base& base);

// Deletes an event whose deadline has passed, and activates it.
void event_expire(event& ev);

}  // namespace loopscope
