// What a program does with a bufferevent. None of these functions
// reads or writes the descriptor. They change the buffers, and add
// or delete the two events. In libevent: evbuffer.c.
#include "classic/buffers/bufferevent_io.h"
#include "support/memory.h"
#include "trace/buffers.h"

using namespace loopscope;

namespace {

// Sets up the two events for a descriptor.
void set_events(bufferevent& bev, int fd) {
  const TraceFrame frame;
  event_set(&bev.ev_read, fd, EV_READ, bufferevent_readcb, &bev);
  event_set(&bev.ev_write, fd, EV_WRITE, bufferevent_writecb, &bev);
}

// Makes the input and the output. Returns false if there is no
// memory.
bool make_buffers(bufferevent& bev) {
  const TraceFrame frame;
  if (!(bev.input = evbuffer_new())) return false;
  trace_owner(*bev.input, bev);
  trace<-2>(Step::part_joined, *bev.input, {}, PartRole::input);
  if (!(bev.output = evbuffer_new())) return false;
  trace_owner(*bev.output, bev);
  trace<-2>(Step::part_joined, *bev.output, {}, PartRole::output);
  return true;
}

// Frees a bufferevent's memory, and those buffers that it has.
void free_memory(bufferevent* bev) {
  const TraceFrame frame;
  if (bev->input) evbuffer_free(bev->input);
  if (bev->output) evbuffer_free(bev->output);
  trace<3>(Step::event_freed, bev->ev_read);
  trace<2>(Step::event_freed, bev->ev_write);
  trace<1>(Step::object_freed, *bev);
  mm_delete(bev);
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

}  // namespace

// Returns a new bufferevent, or null. Writing is enabled, so that
// bufferevent_write is enough to send. Reading is not.
bufferevent* bufferevent_new(int fd, evbuffercb readcb,
                             evbuffercb writecb, everrorcb errorcb,
                             void* arg) {
  const TraceFrame frame;
  bufferevent* bev = mm_new<bufferevent>();
  if (!bev) return nullptr;
  trace_object(*bev, "bufferevent");
  bev->enabled = EV_WRITE;
  trace(Step::bufferevent_made, *bev);
  set_events(*bev, fd);
  trace_owner(bev->ev_read, *bev);
  trace<-2>(Step::part_joined, bev->ev_read, {}, PartRole::ev_read);
  trace_owner(bev->ev_write, *bev);
  trace<-4>(Step::part_joined, bev->ev_write, {},
            PartRole::ev_write);
  if (!make_buffers(*bev)) {
    free_memory(bev);
    return nullptr;
  }
  bufferevent_setcb(bev, readcb, writecb, errorcb, arg);
  return bev;
}

// Deletes the events and frees everything, at once. Output that has
// not been written is lost. The descriptor stays open.
void bufferevent_free(bufferevent* bev) {
  const TraceFrame frame;
  trace<-2>(Step::free_requested, *bev, bev->output->off);
  event_del(&bev->ev_read);
  event_del(&bev->ev_write);
  free_memory(bev);
}

// Stores the program's three callbacks, and their argument.
void bufferevent_setcb(bufferevent* bev, evbuffercb readcb,
                       evbuffercb writecb, everrorcb errorcb,
                       void* arg) {
  const TraceFrame frame;
  bev->cbarg = arg;
  bev->errorcb = errorcb;
  bev->writecb = writecb;
  bev->readcb = readcb;
  trace_callback_names(*bev);
  trace<-2>(Step::callbacks_set, *bev, traced_callbacks(*bev));
}

// Changes the descriptor. Neither event is added again.
void bufferevent_setfd(bufferevent* bev, int fd) {
  const TraceFrame frame;
  event_del(&bev->ev_read);
  event_del(&bev->ev_write);
  set_events(*bev, fd);
  trace(Step::socket_replaced, *bev, {}, fd);
  if (bev->ev_base) bufferevent_base_set(bev->ev_base, bev);
}

// Moves both events to another base. Returns 0 or -1.
int bufferevent_base_set(event_base* base, bufferevent* bev) {
  const TraceFrame frame;
  bev->ev_base = base;
  if (event_base_set(base, &bev->ev_read) == -1) return -1;
  return event_base_set(base, &bev->ev_write);
}

// Sets the priority of both events. Returns 0 or -1.
int bufferevent_priority_set(bufferevent* bev, int priority) {
  const TraceFrame frame;
  if (event_priority_set(&bev->ev_read, priority) == -1) return -1;
  return event_priority_set(&bev->ev_write, priority);
}

// Adds the event of each direction named. Returns 0 or -1.
int bufferevent_enable(bufferevent* bev, short directions) {
  const TraceFrame frame;
  if ((directions & EV_READ) &&
      bufferevent_add(bev->ev_read, bev->timeout_read) == -1)
    return -1;
  if ((directions & EV_WRITE) &&
      bufferevent_add(bev->ev_write, bev->timeout_write) == -1)
    return -1;
  bev->enabled |= directions;
  trace(Step::directions_enabled, *bev, bev->enabled, directions);
  return 0;
}

// Deletes the event of each direction named. Returns 0 or -1.
int bufferevent_disable(bufferevent* bev, short directions) {
  const TraceFrame frame;
  if ((directions & EV_READ) && event_del(&bev->ev_read) == -1)
    return -1;
  if ((directions & EV_WRITE) && event_del(&bev->ev_write) == -1)
    return -1;
  bev->enabled &= ~directions;
  trace(Step::directions_disabled, *bev, bev->enabled, directions);
  return 0;
}

// Adds bytes to the output, and adds the write event so that the
// loop will send them. Returns 0 or -1. Bytes that a program adds
// to the output by itself wait until that event is added.
int bufferevent_write(bufferevent* bev, const void* data,
                      size_t size) {
  const TraceFrame frame;
  if (evbuffer_add(bev->output, data, size) == -1) return -1;
  if (size == 0) return 0;
  if (!(bev->enabled & EV_WRITE)) {
    trace(Step::output_held, *bev, bev->output->off);
    return 0;
  }
  trace<1>(Step::writing_started, *bev, bev->output->off);
  bufferevent_add(bev->ev_write, bev->timeout_write);
  return 0;
}

// Copies all of `buf` to the output, and drains it. Returns 0 or
// -1.
int bufferevent_write_buffer(bufferevent* bev, evbuffer* buf) {
  const TraceFrame frame;
  if (buf == bev->output) return 0;
  if (bufferevent_write(bev, buf->buffer, buf->off) == -1)
    return -1;
  evbuffer_drain(buf, buf->off);
  return 0;
}

// Takes up to `size` bytes from the input, and returns the count.
size_t bufferevent_read(bufferevent* bev, void* data, size_t size) {
  const TraceFrame frame;
  return evbuffer_remove(bev->input, data, size);
}

// Stores the timeouts, and adds each pending event again with its
// own. Adding with no timeout keeps a deadline that is already set.
void bufferevent_settimeout(bufferevent* bev, int read, int write) {
  const TraceFrame frame;
  bev->timeout_read = read;
  trace(Step::idle_timeout_set, *bev, read * 1'000'000L, EV_READ);
  bev->timeout_write = write;
  trace(Step::idle_timeout_set, *bev, write * 1'000'000L, EV_WRITE);
  if (event_pending(&bev->ev_read, EV_READ, nullptr))
    bufferevent_add(bev->ev_read, read);
  if (event_pending(&bev->ev_write, EV_WRITE, nullptr))
    bufferevent_add(bev->ev_write, write);
}

// Stores the watermarks. A higher one may end a pause in reading.
void bufferevent_setwatermark(bufferevent* bev, short directions,
                              size_t low, size_t high) {
  const TraceFrame frame;
  if (directions & EV_READ) set_marks(*bev, EV_READ, low, high);
  if (directions & EV_WRITE) set_marks(*bev, EV_WRITE, low, high);
  bufferevent_read_pressure_cb(bev->input, 0, bev->input->off, bev);
}
