// The steps that the engine takes within nanoseconds of the step before, with no call that could
// block. They are given its time, since reading the clock would be the dearest part of them.
#pragma once

#include "trace/step_set.h"

namespace loopscope::probe {

inline constexpr StepSet bookkeeping = [] {
  using enum Step;
  return StepSet{// An event's fields.
                 flag_set, flag_cleared, deadline_set, result_set, result_merged, ncalls_set,
                 countdown_started, countdown_ticked, pncalls_cleared,
                 // The counts and the active queues.
                 event_count_raised, event_count_lowered, active_count_raised, active_count_lowered,
                 activated, deactivated, persistent_kept, one_shot_deleted, dequeued_and_deleted,
                 dequeued_only, current_event_set, current_event_cleared,
                 // What event_add decides about a timeout.
                 old_deadline_dropped, add_lock_unchecked, add_setup_unchecked, add_not_finalizing,
                 add_slot_unneeded, add_need_not_wait, add_nothing_to_watch, add_interval_saved,
                 add_interval_not_saved, add_no_old_deadline, add_old_deadline_dropped,
                 add_nothing_to_cancel, add_inserts_in_heap, add_not_earliest, add_no_news_for_loop,
                 // The heap.
                 heap_slot_opened, heap_parent_moved, heap_parent_stays, heap_pushed, heap_erased,
                 heap_shrunk, heap_last_lifted, heap_lifted, heap_child_chosen, heap_child_moved,
                 heap_child_stays, heap_settled};
}();

}  // namespace loopscope::probe
