// A bufferevent on a socket. The read event stays added while
// reading is wanted. The write event is added only while there is
// output, because a socket is nearly always writable, and the loop
// would never sleep. In libevent: bufferevent_sock.c.
#include <unistd.h>

#include "modern/bufferevents/bufferevent.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Returns true if a read or a write may succeed when tried again.
bool can_retry(int result) {
  return result == -1 && (errno == EAGAIN || errno == EINTR);
}

// Returns the bit for a read or a write that moved nothing.
short failure_bit(int result) {
  return result == 0 ? BEV_EVENT_EOF : BEV_EVENT_ERROR;
}

// Reads once, but not past the high watermark, which the input must
// be below. Returns the result of evbuffer_read.
int read_into_input(bufferevent_private& bev, int fd) {
  const TraceFrame frame;
  size_t limit = std::min<size_t>(bev.max_single_read, INT_MAX);
  if (bev.wm_read.high != 0) {
    const size_t distance = bev.wm_read.high - bev.input->total_len;
    trace(Step::read_limited, bev, distance);
    limit = std::min(limit, distance);
  }
  evbuffer_unfreeze(bev.input, false);
  const int count =
      evbuffer_read(bev.input, fd, static_cast<int>(limit));
  evbuffer_freeze(bev.input, false);
  return count;
}

// Writes once. Returns the result of evbuffer_write_atmost.
int write_from_output(bufferevent_private& bev, int fd) {
  const TraceFrame frame;
  evbuffer_unfreeze(bev.output, true);
  const int count =
      evbuffer_write_atmost(bev.output, fd, bev.max_single_write);
  evbuffer_freeze(bev.output, true);
  return count;
}

}  // namespace

// The callback of ev_read. It reads once into the input, and
// reports that. If more is waiting, the next iteration calls it
// again.
void bufferevent_readcb(int fd, short what, void* arg) {
  const TraceFrame frame;
  bufferevent_private& bev = bufferevent_in(arg);
  const BuffereventHold hold(bev);
  if (what == EV_TIMEOUT)
    return fail_direction(bev,
                          BEV_EVENT_READING | BEV_EVENT_TIMEOUT);
  if (bev.wm_read.high != 0 &&
      bev.input->total_len >= bev.wm_read.high)
    bufferevent_suspend_read_(bev);
  if (bev.read_suspended) return;

  const int count = read_into_input(bev, fd);
  if (count > 0)
    return bufferevent_trigger_nolock_(bev, EV_READ, 0);
  if (can_retry(count)) return;
  // This read has taken the error that the write event will look
  // for.
  if (count == -1 && errno == ECONNREFUSED) {
    bev.connection_refused = true;
    trace(Step::connect_refused, bev, true);
    return;
  }
  fail_direction(bev, BEV_EVENT_READING | failure_bit(count));
}

// The callback of ev_write. It writes once from the output, and
// reports that. The bytes are then in the kernel, not at the peer.
void bufferevent_writecb(int fd, short what, void* arg) {
  const TraceFrame frame;
  bufferevent_private& bev = bufferevent_in(arg);
  const BuffereventHold hold(bev);
  if (what == EV_TIMEOUT)
    return fail_direction(bev,
                          BEV_EVENT_WRITING | BEV_EVENT_TIMEOUT);
  const bool was_connecting = bev.connecting;
  if (was_connecting && !finish_connecting(bev, fd)) return;

  int count = 0;
  if (bev.output->total_len > 0) {
    count = write_from_output(bev, fd);
    if (can_retry(count)) return;
    if (count <= 0)
      return fail_direction(bev,
                            BEV_EVENT_WRITING | failure_bit(count));
  }
  if (bev.output->total_len == 0) {
    trace(Step::output_emptied, bev);
    event_del(&bev.ev_write);
  }
  if (count > 0 || !was_connecting)
    bufferevent_trigger_nolock_(bev, EV_WRITE, 0);
}

// The output's callback. When the program adds bytes, it adds the
// write event, so that the loop will send them.
void bufferevent_socket_outbuf_cb(evbuffer* /*output*/,
                                  const evbuffer_cb_info* info,
                                  void* arg) {
  const TraceFrame frame;
  bufferevent_private& bev = bufferevent_in(arg);
  if (info->n_added == 0) return;
  if (!(bev.enabled & EV_WRITE)) {
    trace(Step::output_held, bev, bev.output->total_len);
    return;
  }
  if (event_pending(&bev.ev_write, EV_WRITE, nullptr)) return;
  trace<1>(Step::writing_started, bev, bev.output->total_len);
  bufferevent_add_event_(bev.ev_write, bev.timeout_write);
}

namespace {

// Sets up the two events for a descriptor. They are persistent, so
// each timeout starts again whenever its event runs. With
// EV_FINALIZE deleting one never waits for its callback, which may
// itself be waiting for the bufferevent's lock.
void assign_socket_events(bufferevent_private& bev, int fd) {
  const TraceFrame frame;
  constexpr short flags = EV_PERSIST | EV_FINALIZE;
  event_assign(&bev.ev_read, bev.ev_base, fd, EV_READ | flags,
               bufferevent_readcb, &bev);
  event_assign(&bev.ev_write, bev.ev_base, fd, EV_WRITE | flags,
               bufferevent_writecb, &bev);
}

// Adds the event of each direction named.
int be_socket_enable(bufferevent_private& bev, short directions) {
  const TraceFrame frame;
  if ((directions & EV_READ) &&
      bufferevent_add_event_(bev.ev_read, bev.timeout_read) == -1)
    return -1;
  if (!(directions & EV_WRITE)) return 0;
  return bufferevent_add_event_(bev.ev_write, bev.timeout_write);
}

// Deletes the event of each direction named. While connecting, the
// write event stays, because it reports the outcome.
int be_socket_disable(bufferevent_private& bev, short directions) {
  const TraceFrame frame;
  if ((directions & EV_READ) && event_del(&bev.ev_read) == -1)
    return -1;
  if (!(directions & EV_WRITE) || bev.connecting) return 0;
  return event_del(&bev.ev_write);
}

// Gives an event its new timeout, if it is pending.
int adjust_timeout(event& ev, const timeval& timeout) {
  const TraceFrame frame;
  if (!ev.ev_base ||
      !event_pending(&ev, EV_READ | EV_WRITE, nullptr))
    return 0;
  if (timeout == timeval{}) return event_remove_timer(&ev);
  return event_add(&ev, &timeout);
}

// Does that for both events.
int be_socket_adj_timeouts(bufferevent_private& bev) {
  const TraceFrame frame;
  const int result = adjust_timeout(bev.ev_read, bev.timeout_read);
  return adjust_timeout(bev.ev_write, bev.timeout_write) | result;
}

// Closes the socket, if the bufferevent owns it.
void be_socket_destruct(bufferevent_private& bev) {
  const int fd = bev.ev_read.ev_fd;
  if (!(bev.options & BEV_OPT_CLOSE_ON_FREE) || fd < 0) return;
  trace<1>(Step::socket_closed, bev, {}, fd);
  close(fd);
}

}  // namespace

const bufferevent_ops bufferevent_ops_socket{
    .enable = be_socket_enable,
    .disable = be_socket_disable,
    .destruct = be_socket_destruct,
    .adj_timeouts = be_socket_adj_timeouts,
};

}  // namespace loopscope

using namespace loopscope;

// Returns a bufferevent for a socket, or null. Neither event is
// added yet. On failure the socket stays open.
bufferevent* bufferevent_socket_new(event_base* base, int fd,
                                    int options) {
  const TraceFrame frame;
  auto* bev =
      bufferevent_alloc(base, bufferevent_ops_socket, options);
  if (!bev) return nullptr;
  assign_socket_events(*bev, fd);
  trace_owner(bev->ev_read, *bev);
  trace<-2>(Step::part_joined, bev->ev_read, {}, PartRole::ev_read);
  trace_owner(bev->ev_write, *bev);
  trace<-4>(Step::part_joined, bev->ev_write, {},
            PartRole::ev_write);
  if (bufferevent_init_common_(*bev, bufferevent_socket_outbuf_cb,
                               nullptr))
    return bev;
  bufferevent_destroy(*bev);
  return nullptr;
}

// 1.4's way to make one, on the current base.
bufferevent* bufferevent_new(int fd, evbuffercb readcb,
                             evbuffercb writecb, everrorcb errorcb,
                             void* arg) {
  const TraceFrame frame;
  bufferevent* bev = bufferevent_socket_new(nullptr, fd, 0);
  if (bev) bufferevent_setcb(bev, readcb, writecb, errorcb, arg);
  return bev;
}

// Changes the socket, and starts the enabled directions on it.
// Returns 0, or -1 for a pair. The old socket stays open, and the
// events go back to the middle priority.
int bufferevent_setfd(bufferevent* bev, int fd) {
  const TraceFrame frame;
  if (bev->be_ops != &bufferevent_ops_socket) return -1;
  const Locked locked(upcast(bev).lock);
  event_del(&bev->ev_read);
  event_del(&bev->ev_write);
  evbuffer_unfreeze(bev->input, false);
  evbuffer_unfreeze(bev->output, true);
  assign_socket_events(upcast(bev), fd);
  trace(Step::socket_replaced, *bev, {}, fd);
  if (fd >= 0) bufferevent_enable(bev, bev->enabled);
  return 0;
}

// Sets the priority of both events, and of deferred callbacks.
// Returns 0 or -1.
int bufferevent_priority_set(bufferevent* bev, int priority) {
  const TraceFrame frame;
  if (bev->be_ops != &bufferevent_ops_socket) return -1;
  const Locked locked(upcast(bev).lock);
  if (event_priority_set(&bev->ev_read, priority) == -1) return -1;
  if (event_priority_set(&bev->ev_write, priority) == -1) return -1;
  upcast(bev).deferred_priority = priority;
  return 0;
}

// Moves both events to another base. Returns 0 or -1. That base may
// have fewer priorities.
int bufferevent_base_set(event_base* base, bufferevent* bev) {
  const TraceFrame frame;
  if (bev->be_ops != &bufferevent_ops_socket) return -1;
  const Locked locked(upcast(bev).lock);
  bev->ev_base = base;
  if (event_base_set(base, &bev->ev_read) == -1) return -1;
  int& priority = upcast(bev).deferred_priority;
  priority =
      std::min(priority, event_base_get_npriorities(base) - 1);
  return event_base_set(base, &bev->ev_write);
}
