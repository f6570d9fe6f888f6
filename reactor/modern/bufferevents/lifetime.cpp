// Making and freeing a bufferevent. A program often frees one
// inside its own callback, while the library is still using it. So
// freeing only drops a reference. When the last is gone, the loop
// runs a finalizer, and that frees the memory. In libevent:
// bufferevent.c.
#include <array>

#include "modern/bufferevents/bufferevent.h"
#include "trace/chains.h"

namespace loopscope {

void bufferevent_finalize_cb_(event_callback* evcb, void* arg);

namespace {

// Gives the bufferevent and its buffers one lock: `shared`, or a
// new one if that is null. Returns false if there can be none.
bool bufferevent_enable_locking_(bufferevent_private& bev,
                                 SharedLock* shared) {
  if (shared) ++shared->users;
  bev.shared_lock = shared ? shared : mm_new<SharedLock>();
  if (!bev.shared_lock) return false;
  if (!shared) bev.shared_lock->lock = evlock_alloc();
  bev.lock = bev.input->lock = bev.output->lock =
      bev.shared_lock->lock;
  trace_if<1>(!evthread_lock_fns_.lock, Step::locking_refused, bev);
  return bev.lock;
}

// Frees the lock, unless the other end of a pair still uses it.
void leave_lock(SharedLock* shared) {
  if (!shared || --shared->users > 0) return;
  evlock_free(shared->lock);
  mm_delete(shared);
}

// Returns a buffer's queue entry, or null if it has none.
event_callback* deferred_entry_of(evbuffer& buf) {
  return buf.deferred_cbs ? &buf.deferred : nullptr;
}

// Cancels everything that the loop could call, and queues the
// finalizer instead.
void schedule_finalizer(bufferevent_private& bev,
                        event_base& base) {
  const TraceFrame frame;
  const std::array all{&bev.ev_read.ev_evcallback,
                       &bev.ev_write.ev_evcallback, &bev.deferred,
                       deferred_entry_of(*bev.input),
                       deferred_entry_of(*bev.output)};
  trace<1, 2>(Step::bufferevent_unused, bev);
  event_callback_finalize_many_(base, all, bufferevent_finalize_cb_,
                                &bev);
}

// Drops a reference and releases the lock. Returns true if it was
// the last reference.
bool bufferevent_decref_and_unlock_(bufferevent_private& bev) {
  const TraceFrame frame;
  const bool was_last = --bev.refcnt == 0;
  trace(Step::reference_dropped, bev, bev.refcnt);
  event_base* base = bev.ev_read.ev_base;
  if (was_last && bev.be_ops->unlink) bev.be_ops->unlink(bev);
  if (was_last && base) schedule_finalizer(bev, *base);
  evlock_unlock(bev.lock);
  // It never had a base, so no loop can be using it.
  if (was_last && !base) bufferevent_finalize_cb_(nullptr, &bev);
  return was_last;
}

}  // namespace

// Returns a bufferevent that has no events or buffers yet, or null.
bufferevent_private* bufferevent_alloc(event_base* base,
                                       const bufferevent_ops& ops,
                                       int options) {
  if ((options & BEV_OPT_UNLOCK_CALLBACKS) &&
      !(options & BEV_OPT_DEFER_CALLBACKS)) {
    event_warnx(
        "BEV_OPT_UNLOCK_CALLBACKS needs BEV_OPT_DEFER_CALLBACKS");
    return nullptr;
  }
  bufferevent_private* bev = mm_new<bufferevent_private>();
  if (!bev) return nullptr;
  trace_object(*bev, "bufferevent");
  bev->ev_base = base;
  bev->be_ops = &ops;
  bev->options = options;
  // So a program can write at once, but must ask to read.
  bev->enabled = EV_WRITE;
  trace(Step::bufferevent_made, as_object(*bev, base), options,
        &ops != &bufferevent_ops_socket);
  return bev;
}

// Completes a bufferevent whose two events are set up. `outbuf_cb`
// is called when its output changes. Returns false on failure.
bool bufferevent_init_common_(bufferevent_private& bev,
                              evbuffer_cb_func outbuf_cb,
                              SharedLock* shared) {
  const TraceFrame frame;
  bev.deferred_priority = bev.ev_read.ev_pri;
  event_deferred_cb_init_(bev.deferred, bev.deferred_priority,
                          bufferevent_run_deferred_callbacks, &bev);
  trace_owner(traced_entry(bev.deferred), bev);
  trace<-3, -2>(Step::part_joined, traced_entry(bev.deferred), {},
                PartRole::deferred);

  bev.input = evbuffer_new();
  bev.output = evbuffer_new();
  if (!bev.input || !bev.output) return false;
  bev.input->parent = bev.output->parent = &bev;
  trace_owner(*bev.input, bev);
  trace<-2>(Step::part_joined, *bev.input, {}, PartRole::input);
  trace_owner(*bev.output, bev);
  trace<-4>(Step::part_joined, *bev.output, {}, PartRole::output);
  // Only the library adds to the input, or takes from the output.
  evbuffer_freeze(bev.input, false);
  evbuffer_freeze(bev.output, true);
  if (!evbuffer_add_cb(bev.output, outbuf_cb, &bev)) return false;
  return !(bev.options & BEV_OPT_THREADSAFE) ||
         bufferevent_enable_locking_(bev, shared);
}

// Frees the memory of a bufferevent, which may be incomplete.
void bufferevent_destroy(bufferevent_private& bev) {
  const TraceFrame frame;
  if (bev.input) evbuffer_free(bev.input);
  if (bev.output) evbuffer_free(bev.output);
  leave_lock(bev.shared_lock);
  event_debug_note_teardown_(bev.ev_read);
  event_debug_note_teardown_(bev.ev_write);
  trace<4>(Step::event_freed, bev.ev_read);
  trace<3>(Step::event_freed, bev.ev_write);
  trace<2>(Step::event_freed, traced_entry(bev.deferred));
  trace<1>(Step::object_freed, bev);
  mm_delete(&bev);
}

// The finalizer. Taking the lock waits for the thread that dropped
// the last reference to release it.
void bufferevent_finalize_cb_(event_callback* /*evcb*/, void* arg) {
  const TraceFrame frame;
  bufferevent_private& bev = bufferevent_in(arg);
  {
    const Locked locked(bev.lock);
    if (bev.be_ops->destruct) bev.be_ops->destruct(bev);
  }
  bufferevent_destroy(bev);
}

}  // namespace loopscope

using namespace loopscope;

// Removes the callbacks, and drops the program's reference. It does
// not wait for the output to be written.
void bufferevent_free(bufferevent* bev) {
  const TraceFrame frame;
  evlock_lock(upcast(bev).lock);
  trace<1>(Step::free_requested, *bev, bev->output->total_len);
  bufferevent_setcb(bev, nullptr, nullptr, nullptr, nullptr);
  bufferevent_decref_and_unlock_(upcast(bev));
}

// Takes the lock, and a reference.
void bufferevent_lock(bufferevent* bev) {
  const TraceFrame frame;
  evlock_lock(upcast(bev).lock);
  ++upcast(bev).refcnt;
  trace(Step::reference_taken, *bev, upcast(bev).refcnt);
}

// Drops that reference, and releases the lock.
void bufferevent_unlock(bufferevent* bev) {
  const TraceFrame frame;
  bufferevent_decref_and_unlock_(upcast(bev));
}

// Takes a reference.
void bufferevent_incref(bufferevent* bev) {
  const TraceFrame frame;
  bufferevent_lock(bev);
  evlock_unlock(upcast(bev).lock);
}

// Drops a reference. Returns 1 if it was the last, and otherwise 0.
int bufferevent_decref(bufferevent* bev) {
  const TraceFrame frame;
  evlock_lock(upcast(bev).lock);
  return bufferevent_decref_and_unlock_(upcast(bev));
}
