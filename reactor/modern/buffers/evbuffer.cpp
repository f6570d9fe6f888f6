// Making and freeing a buffer, and its settings.
// In libevent: buffer.c.
#include "modern/buffers/evbuffer.h"

#include "trace/chains.h"

namespace loopscope {
namespace {

// Drops one reference. Returns true if it was the last.
bool drop_reference(evbuffer& buf) {
  const Locked locked(buf.lock);
  --buf.refcnt;
  trace(Step::reference_dropped, buf, buf.refcnt);
  return buf.refcnt == 0;
}

// Freezes or thaws one end, and returns 0.
int set_frozen(evbuffer& buf, bool at_front, bool frozen) {
  const Locked locked(buf.lock);
  (at_front ? buf.freeze_start : buf.freeze_end) = frozen;
  trace(Step::freeze_set, buf, frozen, at_front);
  return 0;
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// Returns an empty buffer, or null. It has no chains yet.
evbuffer* evbuffer_new() {
  const TraceFrame frame;
  evbuffer* buf = mm_new<evbuffer>();
  if (!buf) return nullptr;
  trace_object(*buf, "evbuffer");
  trace<1>(Step::buffer_made, *buf, false);
  return buf;
}

// Drops a reference. The last one frees the buffer and its data,
// without telling its callbacks.
void evbuffer_free(evbuffer* buf) {
  const TraceFrame frame;
  if (!drop_reference(*buf)) return;
  while (buf->first) evbuffer_chain_free(*buf, buf->first);
  evbuffer_remove_all_callbacks(*buf);
  if (buf->own_lock) evlock_free(buf->lock);
  trace_if<3>(buf->deferred_cbs, Step::event_freed,
              traced_entry(buf->deferred));
  trace<1>(Step::object_freed, *buf);
  mm_delete(buf);
}

// Returns how many bytes the buffer holds.
size_t evbuffer_get_length(const evbuffer* buf) {
  const Locked locked(buf->lock);
  trace<1>(Step::buffer_asked, *buf, buf->total_len);
  return buf->total_len;
}

// Returns how many of them are in the first chain.
size_t evbuffer_get_contiguous_space(const evbuffer* buf) {
  const Locked locked(buf->lock);
  return buf->first ? buf->first->off : 0;
}

// Makes one end refuse changes, and returns 0. A bufferevent
// freezes the ends that only it may use.
int evbuffer_freeze(evbuffer* buf, int at_front) {
  const TraceFrame frame;
  return set_frozen(*buf, at_front, true);
}

// Lets one end be changed again, and returns 0.
int evbuffer_unfreeze(evbuffer* buf, int at_front) {
  const TraceFrame frame;
  return set_frozen(*buf, at_front, false);
}

// Gives the buffer this lock, or a new one if it is null. Returns
// 0, or -1 if it has one already or threads are not enabled.
int evbuffer_enable_locking(evbuffer* buf, void* lock) {
  const TraceFrame frame;
  trace_if<2>(!evthread_lock_fns_.lock, Step::locking_refused,
              *buf);
  if (buf->lock || !evthread_lock_fns_.lock) return -1;
  buf->lock = lock ? lock : evlock_alloc();
  buf->own_lock = !lock;
  return buf->lock ? 0 : -1;
}

// Takes the lock, so that several calls act as one.
void evbuffer_lock(evbuffer* buf) {
  evlock_lock(buf->lock);
}

// Releases it again.
void evbuffer_unlock(evbuffer* buf) {
  evlock_unlock(buf->lock);
}

// Sets flags, and returns 0. libevent uses its one flag to choose
// sendfile. Here it has no effect.
int evbuffer_set_flags(evbuffer* buf, ev_uint64_t flags) {
  const Locked locked(buf->lock);
  buf->flags |= flags;
  return 0;
}

// Clears flags, and returns 0.
int evbuffer_clear_flags(evbuffer* buf, ev_uint64_t flags) {
  const Locked locked(buf->lock);
  buf->flags &= ~flags;
  return 0;
}
