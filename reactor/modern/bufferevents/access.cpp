// Reading and writing, as the program sees them, and the functions
// that only return a field. Nothing here touches the socket.
// In libevent: bufferevent.c and bufferevent_ratelim.c.
#include "modern/bufferevents/bufferevent.h"

using namespace loopscope;

// Copies bytes to the output. Returns 0 or -1. The output's
// callback makes the loop write them.
int bufferevent_write(bufferevent* bev, const void* data,
                      size_t size) {
  const TraceFrame frame;
  return evbuffer_add(bev->output, data, size);
}

// Moves all of `buf` to the output. Returns 0 or -1.
int bufferevent_write_buffer(bufferevent* bev, evbuffer* buf) {
  const TraceFrame frame;
  return evbuffer_add_buffer(bev->output, buf);
}

// Takes up to `size` bytes from the input, and returns the count.
size_t bufferevent_read(bufferevent* bev, void* data, size_t size) {
  const TraceFrame frame;
  return evbuffer_remove(bev->input, data, size);
}

// Moves all of the input to `buf`. Returns 0 or -1.
int bufferevent_read_buffer(bufferevent* bev, evbuffer* buf) {
  const TraceFrame frame;
  return evbuffer_add_buffer(buf, bev->input);
}

// Makes a pair move its data now. Returns 0 or -1. On a socket it
// does nothing: only the loop writes.
int bufferevent_flush(bufferevent* bev, short directions,
                      bufferevent_flush_mode mode) {
  const TraceFrame frame;
  const Locked locked(upcast(bev).lock);
  if (!bev->be_ops->flush) return 0;
  return bev->be_ops->flush(upcast(bev), directions, mode);
}

// Stores the watermarks of exactly one direction. Returns 0 or -1.
int bufferevent_getwatermark(bufferevent* bev, short direction,
                             size_t* low, size_t* high) {
  if (direction != EV_READ && direction != EV_WRITE) return -1;
  const Locked locked(upcast(bev).lock);
  const event_watermark& marks =
      direction == EV_READ ? bev->wm_read : bev->wm_write;
  if (low) *low = marks.low;
  if (high) *high = marks.high;
  return 0;
}

// Each function below returns what its name says.

evbuffer* bufferevent_get_input(bufferevent* bev) {
  return bev->input;
}

evbuffer* bufferevent_get_output(bufferevent* bev) {
  return bev->output;
}

event_base* bufferevent_get_base(bufferevent* bev) {
  return bev->ev_base;
}

int bufferevent_get_priority(const bufferevent* bev) {
  return bev->ev_read.ev_pri;
}

// That is -1 for a pair, whose events are only timers.
int bufferevent_getfd(bufferevent* bev) {
  const Locked locked(upcast(bev).lock);
  return bev->ev_read.ev_fd;
}

short bufferevent_get_enabled(bufferevent* bev) {
  const Locked locked(upcast(bev).lock);
  return bev->enabled;
}

ev_ssize_t bufferevent_get_max_single_read(bufferevent* bev) {
  const Locked locked(upcast(bev).lock);
  return upcast(bev).max_single_read;
}

ev_ssize_t bufferevent_get_max_single_write(bufferevent* bev) {
  const Locked locked(upcast(bev).lock);
  return upcast(bev).max_single_write;
}

// In libevent a rate limit can make these two smaller.
ev_ssize_t bufferevent_get_max_to_read(bufferevent* bev) {
  return bufferevent_get_max_single_read(bev);
}

ev_ssize_t bufferevent_get_max_to_write(bufferevent* bev) {
  return bufferevent_get_max_single_write(bev);
}

// Only a filter has another bufferevent under it.
bufferevent* bufferevent_get_underlying(bufferevent* /*bev*/) {
  return nullptr;
}
