// Two bufferevents that are joined without a socket. Sending moves
// chains from one end's output to the other's input, with no system
// call. The events are only timers. Callbacks are always deferred:
// otherwise two ends that answer each other would recurse without
// end. In libevent: bufferevent_pair.c.
#include "modern/bufferevents/bufferevent.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Starts a direction's timer again, if it has a timeout.
void restart_timer(event& timer, const timeval& timeout) {
  const TraceFrame frame;
  if (timeout != timeval{}) event_add(&timer, &timeout);
}

// Starts a timer again if it is wanted and has a timeout. Otherwise
// deletes it. Returns 0 or -1.
int set_timer(event& timer, const timeval& timeout, bool wanted) {
  const TraceFrame frame;
  if (!wanted || timeout == timeval{}) return event_del(&timer);
  return event_add(&timer, &timeout);
}

// Returns true if this end has output to send, and its partner is
// willing to receive it.
bool be_pair_wants_to_talk(const bufferevent_private& src) {
  const bufferevent_private* dst = src.partner;
  return src.output->total_len > 0 && (src.enabled & EV_WRITE) &&
         dst && (dst->enabled & EV_READ) && !dst->read_suspended;
}

// Moves up to `size` bytes from one end to the other, and reports
// that to both.
void hand_over(bufferevent_private& src, bufferevent_private& dst,
               size_t size) {
  const TraceFrame frame;
  trace<2>(Step::pair_transfers, src,
           std::min(size, src.output->total_len));
  evbuffer_remove_buffer(src.output, dst.input, size);
  // As in libevent, both timers are the receiver's.
  if (size > 0) {
    restart_timer(dst.ev_read, dst.timeout_read);
    if (dst.output->total_len > 0) {
      restart_timer(dst.ev_write, dst.timeout_write);
    } else {
      event_del(&dst.ev_write);
    }
  }
  bufferevent_trigger_nolock_(dst, EV_READ, 0);
  bufferevent_trigger_nolock_(src, EV_WRITE, 0);
}

// Sends as much as fits below the receiver's high watermark. If it
// is at that mark already, a flush sends everything.
void be_pair_transfer(bufferevent_private& src,
                      bufferevent_private& dst, bool flushing) {
  const TraceFrame frame;
  const BuffereventHold hold_src(src);
  const BuffereventHold hold_dst(dst);
  const size_t held = dst.input->total_len;
  const size_t high = dst.wm_read.high;
  if (high != 0 && held >= high && !flushing) {
    trace(Step::pair_receiver_full, dst, held);
    return;
  }
  evbuffer_unfreeze(src.output, true);
  evbuffer_unfreeze(dst.input, false);
  hand_over(src, dst,
            held < high ? high - held : src.output->total_len);
  evbuffer_freeze(src.output, true);
  evbuffer_freeze(dst.input, false);
}

// Sends from this end to its partner, if both are ready.
void send_if_ready(bufferevent_private& src) {
  const TraceFrame frame;
  if (!be_pair_wants_to_talk(src)) {
    trace(Step::pair_not_ready, src, {}, traced_hindrance(src));
    return;
  }
  be_pair_transfer(src, *src.partner, false);
}

// Starts the timers, and then moves whatever has been waiting.
int be_pair_enable(bufferevent_private& bev, short directions) {
  const TraceFrame frame;
  if (directions & EV_READ)
    restart_timer(bev.ev_read, bev.timeout_read);
  if ((directions & EV_WRITE) && bev.output->total_len > 0)
    restart_timer(bev.ev_write, bev.timeout_write);
  if ((directions & EV_READ) && bev.partner)
    send_if_ready(*bev.partner);
  if (directions & EV_WRITE) send_if_ready(bev);
  return 0;
}

// Deletes the timers.
int be_pair_disable(bufferevent_private& bev, short directions) {
  const TraceFrame frame;
  if (directions & EV_READ) event_del(&bev.ev_read);
  if (directions & EV_WRITE) event_del(&bev.ev_write);
  return 0;
}

// Runs the timer of each direction that is waiting for something.
int be_pair_adj_timeouts(bufferevent_private& bev) {
  const TraceFrame frame;
  const bool reading =
      (bev.enabled & EV_READ) && !bev.read_suspended;
  const bool writing =
      (bev.enabled & EV_WRITE) && bev.output->total_len > 0;
  const int result =
      set_timer(bev.ev_read, bev.timeout_read, reading);
  return set_timer(bev.ev_write, bev.timeout_write, writing) |
         result;
}

// Moves the data of these directions, ready or not. BEV_FINISHED
// also tells the partner that no more will come.
int be_pair_flush(bufferevent_private& bev, short directions,
                  bufferevent_flush_mode mode) {
  const TraceFrame frame;
  if (!bev.partner) return -1;
  if (mode == BEV_NORMAL) return 0;
  bufferevent_private& partner = *bev.partner;
  const BuffereventHold hold(bev);
  const BuffereventHold hold_partner(partner);
  if (directions & EV_READ) be_pair_transfer(partner, bev, true);
  if (directions & EV_WRITE) be_pair_transfer(bev, partner, true);
  if (mode != BEV_FINISHED) return 0;

  short what = BEV_EVENT_EOF;
  if (directions & EV_READ) what |= BEV_EVENT_WRITING;
  if (directions & EV_WRITE) what |= BEV_EVENT_READING;
  bufferevent_run_eventcb_(partner, what, 0);
  return 0;
}

// Separates the ends. The one that is left is told nothing.
void be_pair_unlink(bufferevent_private& bev) {
  if (!bev.partner) return;
  bev.partner->partner = nullptr;
  bev.partner = nullptr;
  trace(Step::pair_separated, bev);
}

constexpr bufferevent_ops bufferevent_ops_pair{
    .enable = be_pair_enable,
    .disable = be_pair_disable,
    .unlink = be_pair_unlink,
    .adj_timeouts = be_pair_adj_timeouts,
    .flush = be_pair_flush,
};

}  // namespace

// The callback of ev_read: nothing has come for too long.
void be_pair_read_timeout_cb(int /*fd*/, short /*what*/,
                             void* arg) {
  const TraceFrame frame;
  const BuffereventHold hold(bufferevent_in(arg));
  fail_direction(bufferevent_in(arg),
                 BEV_EVENT_READING | BEV_EVENT_TIMEOUT);
}

// The callback of ev_write, which is the same for writing.
void be_pair_write_timeout_cb(int /*fd*/, short /*what*/,
                              void* arg) {
  const TraceFrame frame;
  const BuffereventHold hold(bufferevent_in(arg));
  fail_direction(bufferevent_in(arg),
                 BEV_EVENT_WRITING | BEV_EVENT_TIMEOUT);
}

// The output's callback. It sends new bytes at once.
void be_pair_outbuf_cb(evbuffer* /*output*/,
                       const evbuffer_cb_info* info, void* arg) {
  const TraceFrame frame;
  if (info->n_added > info->n_deleted)
    send_if_ready(bufferevent_in(arg));
}

// Returns one end, or null. It uses `shared` as its lock, if it is
// to have one and that is not null.
static bufferevent_private* bufferevent_pair_elt_new(
    event_base* base, int options, SharedLock* shared) {
  const TraceFrame frame;
  auto* bev =
      bufferevent_alloc(base, bufferevent_ops_pair, options);
  if (!bev) return nullptr;
  event_assign(&bev->ev_read, base, -1, EV_FINALIZE,
               be_pair_read_timeout_cb, bev);
  trace_owner(bev->ev_read, *bev);
  trace<-3, -2>(Step::part_joined, bev->ev_read, {},
                PartRole::ev_read);
  event_assign(&bev->ev_write, base, -1, EV_FINALIZE,
               be_pair_write_timeout_cb, bev);
  trace_owner(bev->ev_write, *bev);
  trace<-3, -2>(Step::part_joined, bev->ev_write, {},
                PartRole::ev_write);
  if (bufferevent_init_common_(*bev, be_pair_outbuf_cb, shared))
    return bev;
  bufferevent_destroy(*bev);
  return nullptr;
}

}  // namespace loopscope

using namespace loopscope;

// Makes two ends, and stores them in `pair`. Returns 0 or -1.
int bufferevent_pair_new(event_base* base, int options,
                         bufferevent* pair[2]) {
  const TraceFrame frame;
  options |= BEV_OPT_DEFER_CALLBACKS;
  auto* one = bufferevent_pair_elt_new(base, options, nullptr);
  if (!one) return -1;
  auto* other =
      bufferevent_pair_elt_new(base, options, one->shared_lock);
  if (!other) {
    bufferevent_destroy(*one);
    return -1;
  }
  one->partner = other;
  trace(Step::pair_joined, *one, false);
  other->partner = one;
  trace(Step::pair_joined, *other, true);
  pair[0] = one;
  pair[1] = other;
  return 0;
}

// Returns the other end, or null if there is none.
bufferevent* bufferevent_pair_get_partner(bufferevent* bev) {
  const Locked locked(upcast(bev).lock);
  return upcast(bev).partner;
}
