// What decides whether a bufferevent reads and writes: the
// directions that the program has enabled, and the high watermark.
// When the input reaches that mark, reading is suspended. The
// kernel's buffer then fills, which stops the sender. This is
// back-pressure. In libevent: bufferevent.c.
#include "modern/bufferevents/bufferevent.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Ends a suspension, and starts reading if that is enabled.
// Starting also restarts the read timeout, even if nothing was
// suspended.
void bufferevent_unsuspend_read_(bufferevent_private& bev) {
  const TraceFrame frame;
  trace<2>(Step::reading_resumed, bev, bev.input->total_len,
           bev.read_suspended);
  bev.read_suspended = false;
  if (bev.enabled & EV_READ) bev.be_ops->enable(bev, EV_READ);
}

// Suspends or resumes reading, as the high watermark requires.
void apply_high_mark(bufferevent_private& bev) {
  const TraceFrame frame;
  const size_t high = bev.wm_read.high;
  if (high != 0 && bev.input->total_len >= high) {
    bufferevent_suspend_read_(bev);
  } else {
    bufferevent_unsuspend_read_(bev);
  }
}

// Stores the two watermarks of one direction.
void set_marks(bufferevent& bev, short direction, size_t low,
               size_t high) {
  event_watermark& marks =
      direction == EV_READ ? bev.wm_read : bev.wm_write;
  marks.low = low;
  trace(Step::low_mark_set, bev, low, direction);
  marks.high = high;
  trace(Step::high_mark_set, bev, high, direction);
}

// Stores the limit of one direction, and returns 0.
int set_max_single(bufferevent_private& bev, short direction,
                   size_t size) {
  const Locked locked(bev.lock);
  ev_ssize_t& limit = direction == EV_READ ? bev.max_single_read
                                           : bev.max_single_write;
  limit = size == 0 || size > EV_SSIZE_MAX
              ? MAX_SINGLE_DEFAULT
              : static_cast<ev_ssize_t>(size);
  trace<-3, -1>(Step::single_limit_set, bev, limit, direction);
  return 0;
}

}  // namespace

// Adds one of the two events, with a timeout unless that is zero.
// Returns 0 or -1.
int bufferevent_add_event_(event& ev, const timeval& timeout) {
  const TraceFrame frame;
  return event_add(&ev, timeout == timeval{} ? nullptr : &timeout);
}

// Stops reading until the input falls below its high watermark.
void bufferevent_suspend_read_(bufferevent_private& bev) {
  const TraceFrame frame;
  if (bev.read_suspended) return;
  bev.read_suspended = true;
  trace(Step::reading_suspended, bev, bev.input->total_len);
  bev.be_ops->disable(bev, EV_READ);
}

// The input's callback while there is a high watermark. So it is
// the program's own draining that makes reading go on.
void bufferevent_inbuf_wm_cb(evbuffer* /*input*/,
                             const evbuffer_cb_info* /*info*/,
                             void* arg) {
  const TraceFrame frame;
  apply_high_mark(bufferevent_in(arg));
}

// Puts that callback on the input, once. It is enabled only while
// there is a high watermark.
static void watch_input(bufferevent_private& bev) {
  const TraceFrame frame;
  const bool wanted = bev.wm_read.high != 0;
  auto* entry =
      find_callback(*bev.input, bufferevent_inbuf_wm_cb, &bev);
  if (!entry && wanted)
    entry =
        evbuffer_add_cb(bev.input, bufferevent_inbuf_wm_cb, &bev);
  if (entry)
    entry->flags =
        EVBUFFER_CB_NODEFER | (wanted ? EVBUFFER_CB_ENABLED : 0);
}

}  // namespace loopscope

using namespace loopscope;

// Enables directions, and starts them. Returns 0 or -1. Reading
// that is suspended starts later, when the suspension ends.
int bufferevent_enable(bufferevent* bev, short directions) {
  const TraceFrame frame;
  const BuffereventHold hold(upcast(bev));
  bev->enabled |= directions;
  trace(Step::directions_enabled, *bev, bev->enabled, directions);
  if (upcast(bev).read_suspended) directions &= ~EV_READ;
  return bev->be_ops->enable(upcast(bev), directions);
}

// Disables directions, and stops them. Returns 0 or -1.
int bufferevent_disable(bufferevent* bev, short directions) {
  const TraceFrame frame;
  const Locked locked(upcast(bev).lock);
  bev->enabled &= ~directions;
  trace(Step::directions_disabled, *bev, bev->enabled, directions);
  return bev->be_ops->disable(upcast(bev), directions);
}

// Stores the watermarks, and applies the high one of the input at
// once. The high one of the output has no effect on these kinds.
void bufferevent_setwatermark(bufferevent* bev, short directions,
                              size_t low, size_t high) {
  const TraceFrame frame;
  const Locked locked(upcast(bev).lock);
  if (directions & EV_WRITE) set_marks(*bev, EV_WRITE, low, high);
  if (!(directions & EV_READ)) return;
  set_marks(*bev, EV_READ, low, high);
  watch_input(upcast(bev));
  apply_high_mark(upcast(bev));
}

// Stores how long each direction may wait in vain. Null or zero
// means for ever. Returns 0 or -1.
int bufferevent_set_timeouts(bufferevent* bev, const timeval* read,
                             const timeval* write) {
  const TraceFrame frame;
  const Locked locked(upcast(bev).lock);
  bev->timeout_read = read ? *read : timeval{};
  trace(Step::idle_timeout_set, *bev,
        traced_timeout(bev->ev_read, bev->timeout_read), EV_READ);
  bev->timeout_write = write ? *write : timeval{};
  trace(Step::idle_timeout_set, *bev,
        traced_timeout(bev->ev_write, bev->timeout_write),
        EV_WRITE);
  return bev->be_ops->adj_timeouts(upcast(bev));
}

// 1.4's way to set the timeouts, in seconds.
void bufferevent_settimeout(bufferevent* bev, int read, int write) {
  const TraceFrame frame;
  const timeval read_timeout{read, 0};
  const timeval write_timeout{write, 0};
  bufferevent_set_timeouts(bev, &read_timeout, &write_timeout);
}

// Limits what one read asks for, and returns 0. Whatever the limit,
// evbuffer_read takes at most 4096 bytes.
int bufferevent_set_max_single_read(bufferevent* bev, size_t size) {
  const TraceFrame frame;
  return set_max_single(upcast(bev), EV_READ, size);
}

// Limits what one write offers, and returns 0.
int bufferevent_set_max_single_write(bufferevent* bev,
                                     size_t size) {
  const TraceFrame frame;
  return set_max_single(upcast(bev), EV_WRITE, size);
}
