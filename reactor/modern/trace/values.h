// What the modern engine's trace points need to work out: which
// step to report, or its value. A reader of the engine can skip
// this.
#pragma once

#include "modern/internal/event_base.h"

namespace loopscope {

// Returns a time without its common-timeout tag, or 0 for null.
inline Duration traced_time(const event& ev, const timeval* tv) {
  if (!tv) return {};
  const bool tagged = is_common_timeout(*ev.ev_base, *tv);
  return to_duration(tagged ? untagged(*tv) : *tv);
}

// Returns the event's deadline without its tag.
inline Duration traced_deadline(const event& ev) {
  return traced_time(ev, &ev.ev_timeout);
}

// Returns 0 for no time, 1 for a relative and 2 for an absolute
// one.
inline int traced_time_kind(const timeval* tv, bool is_absolute) {
  if (!tv) return 0;
  return is_absolute ? 2 : 1;
}

// Returns the three counts of a descriptor as one number.
inline std::int64_t traced_counts(const evmap_io& entry) {
  return entry.nread | std::int64_t{entry.nwrite} << 16 |
         std::int64_t{entry.nclose} << 32;
}

// Returns the conditions to add and to remove as one number.
inline int traced_change(const event_change& change) {
  return change.added | change.removed << 8;
}

// Returns how many events follow this one on its common-timeout
// list.
inline int traced_count_behind(event& ev) {
  int count = 0;
  for (event* at = &ev;
       (at = ev_next_with_common_timeout(*at).tqe_next);)
    ++count;
  return count;
}

// Returns the step for the result of adding to the evmap.
inline Step traced_outcome(EvmapResult res) {
  if (res == EvmapResult::failed) return Step::add_evmap_failed;
  return res == EvmapResult::changed ? Step::add_evmap_changed
                                     : Step::add_evmap_unchanged;
}

// Returns the step that says where a new deadline goes.
inline Step traced_destination(const event& ev) {
  return is_common_timeout(*ev.ev_base, ev.ev_timeout)
             ? Step::add_inserts_in_list
             : Step::add_inserts_in_heap;
}

// Returns the step that says whether the loop has anything to do.
inline Step traced_idleness(const event_base& base, bool idle) {
  if (base.event_count > 0) return Step::events_remain;
  return idle ? Step::no_events_remain : Step::empty_loop_goes_on;
}

// The callbacks that the buffers give to the loop.
void bufferevent_readcb(int fd, short what, void* arg);
void bufferevent_writecb(int fd, short what, void* arg);
void be_pair_read_timeout_cb(int fd, short what, void* arg);
void be_pair_write_timeout_cb(int fd, short what, void* arg);
void listener_read_cb(int fd, short what, void* arg);
void evbuffer_deferred_callback(event_callback* evcb, void* arg);
void bufferevent_run_deferred_callbacks(event_callback* evcb,
                                        void* arg);
void bufferevent_finalize_cb_(event_callback* evcb, void* arg);

// Returns whether a callback is the library's or the program's.
inline Author author_of(event_callback_fn callback) {
  const bool ours =
      callback == evsig_cb || callback == evthread_notify_drain ||
      callback == common_timeout_callback ||
      callback == event_once_cb || callback == event_loopexit_cb ||
      callback == bufferevent_readcb ||
      callback == bufferevent_writecb ||
      callback == be_pair_read_timeout_cb ||
      callback == be_pair_write_timeout_cb ||
      callback == listener_read_cb;
  return ours ? Author::library : Author::program;
}

// Returns the same for a callback that has no event.
inline Author author_of(void (*callback)(event_callback*, void*)) {
  const bool ours =
      callback == evbuffer_deferred_callback ||
      callback == bufferevent_run_deferred_callbacks ||
      callback == bufferevent_finalize_cb_;
  return ours ? Author::library : Author::program;
}

// Returns the same for the callback of a once-event.
inline Author author_of(const once_event& once) {
  return author_of(once.cb);
}

// Names an internal event that is about to be set up. After a fork
// it is set up a second time, and has its name already.
inline void trace_internal_name(const event& ev, const char* name) {
  if (!ev.ev_base) trace_name(&ev, name);
}

// Names a once-event after the callback that it will call.
inline void trace_once_name(const once_event& once) {
  trace_alias(&once.ev, once.cb);
  if (once.cb == event_loopexit_cb)
    trace_name(&once.ev, "loopexit");
}

}  // namespace loopscope
