// A bufferevent is two ordinary events and two buffers. The events'
// callbacks are here. They belong to the library: each moves bytes
// between the descriptor and a buffer, and only then decides
// whether to call the program. The events are not persistent, so
// each callback adds its event again if there is more to wait for.
// In libevent: evbuffer.c.
#include "classic/buffers/bufferevent_io.h"

#include <algorithm>
#include <cerrno>
#include <climits>

#include "trace/buffers.h"

namespace loopscope {
namespace {

// Calls the error callback, if there is one. The event is not added
// again, so this direction stops, although `enabled` still has it.
void report_failure(bufferevent& bev, short what) {
  const TraceFrame frame;
  trace<-2>(Step::direction_failed, bev, errno, what);
  trace_if<2>(!bev.errorcb, Step::notice_unheard, bev, {},
              Notice::event);
  if (!bev.errorcb) return;
  const TraceCall call(bev, bev.errorcb, 0);
  bev.errorcb(&bev, what, bev.cbarg);
}

// Returns true if a read or a write may succeed when tried again.
bool can_retry(int result) {
  return result == -1 && (errno == EAGAIN || errno == EINTR ||
                          errno == EINPROGRESS);
}

// Returns the bit for a read or a write that moved nothing.
short failure_bit(int result) {
  return result == 0 ? EVBUFFER_EOF : EVBUFFER_ERROR;
}

// Returns true if the input has reached its high watermark.
bool input_is_full(const bufferevent& bev) {
  return bev.wm_read.high != 0 &&
         bev.input->off >= bev.wm_read.high;
}

// Stops reading until the program drains the input. The kernel's
// buffer then fills, which stops the sender. This is back-pressure.
void pause_reading(bufferevent& bev) {
  const TraceFrame frame;
  trace<1>(Step::reading_suspended, bev, bev.input->off);
  event_del(&bev.ev_read);
  evbuffer_setcb(bev.input, bufferevent_read_pressure_cb, &bev);
}

// Returns how much may be read without passing the high watermark,
// or -1 if there is none.
int read_limit(const bufferevent& bev) {
  if (bev.wm_read.high == 0) return -1;
  const size_t distance = bev.wm_read.high - bev.input->off;
  trace(Step::read_limited, bev, distance);
  return static_cast<int>(std::min<size_t>(distance, INT_MAX));
}

// Calls the read callback, unless the input is below its low
// watermark.
void report_input(bufferevent& bev) {
  const TraceFrame frame;
  const bool enough = bev.input->off >= bev.wm_read.low;
  trace(traced_low_mark(enough), bev, bev.input->off, EV_READ);
  if (!enough) return;
  if (input_is_full(bev)) pause_reading(bev);
  trace_if<2>(!bev.readcb, Step::notice_unheard, bev, {},
              Notice::read);
  if (!bev.readcb) return;
  const TraceCall call(bev.ev_read, bev.readcb, 0);
  bev.readcb(&bev, bev.cbarg);
}

// Calls the write callback, unless the output is above its low
// watermark.
void report_output(bufferevent& bev) {
  const TraceFrame frame;
  const bool drained = bev.output->off <= bev.wm_write.low;
  trace(traced_low_mark(drained), bev, bev.output->off, EV_WRITE);
  if (!drained) return;
  trace_if<2>(!bev.writecb, Step::notice_unheard, bev, {},
              Notice::write);
  if (!bev.writecb) return;
  const TraceCall call(bev.ev_write, bev.writecb, 0);
  bev.writecb(&bev, bev.cbarg);
}

}  // namespace

// Adds one of the two events, with a timeout unless that is 0.
// Returns 0 or -1.
int bufferevent_add(event& ev, int seconds) {
  const TraceFrame frame;
  const timeval timeout{seconds, 0};
  return event_add(&ev, seconds != 0 ? &timeout : nullptr);
}

// The callback of ev_read. It reads once into the input. The
// program is called last, because it may free the bufferevent.
void bufferevent_readcb(int fd, short what, void* arg) {
  const TraceFrame frame;
  bufferevent& bev = *static_cast<bufferevent*>(arg);
  if (what == EV_TIMEOUT)
    return report_failure(bev, EVBUFFER_READ | EVBUFFER_TIMEOUT);
  if (input_is_full(bev)) return pause_reading(bev);

  const int count = evbuffer_read(bev.input, fd, read_limit(bev));
  if (count <= 0 && !can_retry(count))
    return report_failure(bev, EVBUFFER_READ | failure_bit(count));
  bufferevent_add(bev.ev_read, bev.timeout_read);
  if (count > 0) report_input(bev);
}

// The callback of ev_write. It writes once from the output.
void bufferevent_writecb(int fd, short what, void* arg) {
  const TraceFrame frame;
  bufferevent& bev = *static_cast<bufferevent*>(arg);
  if (what == EV_TIMEOUT)
    return report_failure(bev, EVBUFFER_WRITE | EVBUFFER_TIMEOUT);

  bool blocked = false;
  if (bev.output->off > 0) {
    const int count = evbuffer_write(bev.output, fd);
    blocked = can_retry(count);
    if (count <= 0 && !blocked)
      return report_failure(bev,
                            EVBUFFER_WRITE | failure_bit(count));
  }
  // A socket is nearly always writable. With nothing to write, this
  // event would keep the loop from ever sleeping.
  trace_if(bev.output->off == 0, Step::output_emptied, bev);
  if (bev.output->off > 0)
    bufferevent_add(bev.ev_write, bev.timeout_write);
  if (!blocked) report_output(bev);
}

// The input's callback while reading is paused. It starts reading
// again when the input has fallen below the high watermark.
void bufferevent_read_pressure_cb(evbuffer* input, size_t /*old*/,
                                  size_t now, void* arg) {
  const TraceFrame frame;
  bufferevent& bev = *static_cast<bufferevent*>(arg);
  if (bev.wm_read.high != 0 && now >= bev.wm_read.high) return;
  trace<2>(Step::reading_resumed, bev, now,
           input->cb == bufferevent_read_pressure_cb);
  evbuffer_setcb(input, nullptr, nullptr);
  if (bev.enabled & EV_READ)
    bufferevent_add(bev.ev_read, bev.timeout_read);
}

}  // namespace loopscope
