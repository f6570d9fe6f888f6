// A buffer calls its callbacks when its length changes. This is how
// a bufferevent learns that the program has added output, or has
// drained input. A callback normally runs inside the call that made
// the change. A deferred one runs later, from the loop, and is told
// of all the changes together. In libevent: buffer.c.
#include <event2/bufferevent.h>

#include "modern/buffers/evbuffer.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Which entries a run calls.
enum class Entries { all, not_deferred, deferred };

// Returns true if the entry has been removed, but is not yet freed.
bool is_removed(const evbuffer_cb_entry& entry) {
  return !entry.cb_func && !entry.cb_obsolete;
}

// Returns true if this run calls the entry.
bool is_wanted(const evbuffer_cb_entry& entry, Entries which) {
  if (is_removed(entry) || !(entry.flags & EVBUFFER_CB_ENABLED))
    return false;
  const bool at_once = entry.flags & EVBUFFER_CB_NODEFER;
  return which == Entries::all ||
         at_once == (which == Entries::not_deferred);
}

// Frees the removed entries, unless a run may be pointing at one.
void free_removed_entries(evbuffer& buf) {
  if (buf.callback_runs > 0) return;
  for (evbuffer_cb_entry* next = buf.callbacks.first(); next;) {
    evbuffer_cb_entry* entry =
        std::exchange(next, next->next.tqe_next);
    if (!is_removed(*entry)) continue;
    buf.callbacks.remove(*entry);
    mm_delete(entry);
  }
}

// Marks an entry as removed, so that it is never called again.
void mark_removed(evbuffer& buf, evbuffer_cb_entry& entry) {
  if (is_removed(entry)) return;
  entry.cb_obsolete = nullptr;
  entry.cb_func = nullptr;
  trace(Step::buffer_callback_removed, buf);
}

// Calls one entry, in the way that its kind of function expects.
void call_entry(evbuffer& buf, const evbuffer_cb_entry& entry,
                const evbuffer_cb_info& info) {
  const TraceFrame frame;
  if (const evbuffer_cb_func cb = entry.cb_func) {
    const TraceCall call(buf, cb, 0, author_of(cb));
    cb(&buf, &info, entry.cbarg);
    return;
  }
  const size_t now = info.orig_size + info.n_added - info.n_deleted;
  const TraceCall call(buf, entry.cb_obsolete, 0);
  entry.cb_obsolete(&buf, info.orig_size, now, entry.cbarg);
}

// Tells some of the entries about the changes that have been
// counted. A callback may change the buffer, which starts a run
// inside this one, so the counters are zeroed first.
void evbuffer_run_callbacks(evbuffer& buf, Entries which) {
  const TraceFrame frame;
  const size_t added = buf.n_add_for_cb;
  const size_t deleted = buf.n_del_for_cb;
  if (added == 0 && deleted == 0) return;
  const evbuffer_cb_info info{buf.total_len + deleted - added,
                              added, deleted};
  // The deferred entries have yet to hear of these changes.
  if (which != Entries::not_deferred)
    buf.n_add_for_cb = buf.n_del_for_cb = 0;

  ++buf.callback_runs;
  for (const evbuffer_cb_entry& entry : buf.callbacks) {
    if (is_wanted(entry, which)) call_entry(buf, entry, info);
  }
  --buf.callback_runs;
  free_removed_entries(buf);
}

// Queues `deferred`. While it is queued it holds a reference to the
// buffer and to its bufferevent, so that neither is freed.
void defer_run(evbuffer& buf) {
  const TraceFrame frame;
  trace<1>(Step::buffer_notice_deferred, buf);
  if (!event_deferred_cb_schedule_(buf.cb_queue, buf.deferred))
    return;
  ++buf.refcnt;
  trace(Step::reference_taken, buf, buf.refcnt);
  if (buf.parent) bufferevent_incref(buf.parent);
}

// Puts a copy of this entry at the head of the list, enabled.
// Returns the copy, or null.
evbuffer_cb_entry* add_entry(evbuffer& buf,
                             const evbuffer_cb_entry& model) {
  evbuffer_cb_entry* entry = mm_new<evbuffer_cb_entry>(model);
  if (!entry) return nullptr;
  entry->flags = EVBUFFER_CB_ENABLED;
  buf.callbacks.insert_head(*entry);
  trace_if<-1>(!is_removed(*entry), Step::buffer_callback_added,
               buf);
  return entry;
}

}  // namespace

// Tells the callbacks about the changes, now or from the loop.
void evbuffer_invoke_callbacks_(evbuffer& buf) {
  const TraceFrame frame;
  if (buf.callbacks.empty()) {
    buf.n_add_for_cb = buf.n_del_for_cb = 0;
  } else if (buf.deferred_cbs) {
    defer_run(buf);
    evbuffer_run_callbacks(buf, Entries::not_deferred);
  } else {
    evbuffer_run_callbacks(buf, Entries::all);
  }
}

// The function of `deferred`. It runs the deferred entries, and
// drops the references that defer_run took.
void evbuffer_deferred_callback(event_callback* /*evcb*/,
                                void* arg) {
  const TraceFrame frame;
  evbuffer* buf = static_cast<evbuffer*>(arg);
  bufferevent* parent = buf->parent;
  {
    const Locked locked(buf->lock);
    evbuffer_run_callbacks(*buf, Entries::deferred);
  }
  evbuffer_free(buf);
  if (parent) bufferevent_decref(parent);
}

// Returns the newest entry with this function and argument, or
// null.
evbuffer_cb_entry* find_callback(evbuffer& buf, evbuffer_cb_func cb,
                                 void* arg) {
  for (evbuffer_cb_entry& entry : buf.callbacks) {
    if (entry.cb_func == cb && entry.cbarg == arg) return &entry;
  }
  return nullptr;
}

// Removes every entry.
void evbuffer_remove_all_callbacks(evbuffer& buf) {
  const TraceFrame frame;
  for (evbuffer_cb_entry& entry : buf.callbacks)
    mark_removed(buf, entry);
  free_removed_entries(buf);
}

}  // namespace loopscope

using namespace loopscope;

// Adds a callback. Returns its entry, or null.
evbuffer_cb_entry* evbuffer_add_cb(evbuffer* buf,
                                   evbuffer_cb_func cb, void* arg) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  return add_entry(*buf, {.cb_func = cb, .cbarg = arg});
}

// Removes an entry, and returns 0. Any callback may do this.
int evbuffer_remove_cb_entry(evbuffer* buf,
                             evbuffer_cb_entry* entry) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  mark_removed(*buf, *entry);
  free_removed_entries(*buf);
  return 0;
}

// Removes a callback. Returns 0, or -1 if the buffer has no such
// one.
int evbuffer_remove_cb(evbuffer* buf, evbuffer_cb_func cb,
                       void* arg) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  evbuffer_cb_entry* entry = find_callback(*buf, cb, arg);
  return entry ? evbuffer_remove_cb_entry(buf, entry) : -1;
}

// 1.4 has one callback for each buffer, so this replaces them all.
// On a bufferevent's output that includes the one that starts
// writing. Returns 0 or -1.
int evbuffer_setcb(evbuffer* buf, evbuffer_cb cb, void* arg) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  evbuffer_remove_all_callbacks(*buf);
  if (!cb) return 0;
  return add_entry(*buf, {.cb_obsolete = cb, .cbarg = arg}) ? 0
                                                            : -1;
}

// Sets flags of an entry, and returns 0.
int evbuffer_cb_set_flags(evbuffer* buf, evbuffer_cb_entry* entry,
                          ev_uint32_t flags) {
  const Locked locked(buf->lock);
  entry->flags |= flags;
  return 0;
}

// Clears flags of an entry, and returns 0.
int evbuffer_cb_clear_flags(evbuffer* buf, evbuffer_cb_entry* entry,
                            ev_uint32_t flags) {
  const Locked locked(buf->lock);
  entry->flags &= ~flags;
  return 0;
}

// Makes the base's loop run the callbacks from now on, at the
// middle priority. Returns 0, or -1 if a run is queued on another
// base.
int evbuffer_defer_callbacks(evbuffer* buf, event_base* base) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (buf->refcnt > 1) return base == buf->cb_queue ? 0 : -1;
  buf->cb_queue = base;
  buf->deferred_cbs = true;
  const int priority = event_base_get_npriorities(base) / 2;
  event_deferred_cb_init_(buf->deferred, priority,
                          evbuffer_deferred_callback, buf);
  trace_owner(traced_entry(buf->deferred), *buf);
  trace<-3, -2>(Step::part_joined, traced_entry(buf->deferred), {},
                PartRole::deferred);
  return 0;
}
