// Calling the program. The low watermarks decide whether there is
// anything to report. A report is normally a direct call. With
// BEV_OPT_DEFER_CALLBACKS it only sets a flag and queues
// `deferred`, and the loop makes the call later. Then callbacks
// never run inside each other, and several reports become one call.
// In libevent: bufferevent.c.
#include "modern/bufferevents/bufferevent.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Returns true if the bufferevent or the caller asks for deferring.
bool defers(const bufferevent_private& bev, int options) {
  return (bev.options | options) & BEV_OPT_DEFER_CALLBACKS;
}

// Gives `deferred` the priority that was last asked for. That must
// wait while it is queued, since evcb_pri says which queue it is
// on.
void update_deferred_priority(bufferevent_private& bev,
                              event_base& base) {
  const TraceFrame frame;
  const BaseLock lock(base);
  if (bev.deferred.evcb_flags & queued_flags) return;
  bev.deferred.evcb_pri = bev.deferred_priority;
  trace(Step::priority_set, {&bev.deferred, &base},
        bev.deferred_priority);
}

// Queues `deferred`, which holds a reference while it is queued.
void schedule_deferred(bufferevent_private& bev) {
  const TraceFrame frame;
  event_base* base = bev.ev_read.ev_base;
  if (!base) return;
  if (bev.deferred.evcb_pri != bev.deferred_priority)
    update_deferred_priority(bev, *base);
  if (event_deferred_cb_schedule_(base, bev.deferred))
    bufferevent_incref(&bev);
}

// Calls the read or the write callback. `unlock` is the lock to
// release meanwhile, or null. Another thread may then change the
// callbacks, so they are copied first.
void call_data_cb(bufferevent_private& bev, short direction,
                  void* unlock) {
  const TraceFrame frame;
  const auto cb = direction == EV_READ ? bev.readcb : bev.writecb;
  void* const arg = bev.cbarg;
  const Unlocked unlocked(unlock);
  const TraceCall call(traced_event(bev, direction), cb, 0);
  cb(&bev, arg);
}

// The same, for the event callback.
void call_event_cb(bufferevent_private& bev, short what,
                   void* unlock) {
  const TraceFrame frame;
  const bufferevent_event_cb cb = bev.errorcb;
  void* const arg = bev.cbarg;
  const Unlocked unlocked(unlock);
  const TraceCall call(bev, cb, 0);
  cb(&bev, what, arg);
}

// Reports reading again if the read callback has left the input at
// its high watermark. Nothing more is read then, so no later read
// would call it. A callback that never drains is called for ever.
void bufferevent_inbuf_wm_check(bufferevent_private& bev) {
  const TraceFrame frame;
  if (bev.wm_read.high == 0 || !(bev.enabled & EV_READ)) return;
  if (bev.input->total_len < bev.wm_read.high) return;
  trace(Step::input_still_full, bev, bev.input->total_len);
  bufferevent_trigger_nolock_(bev, EV_READ,
                              BEV_OPT_DEFER_CALLBACKS);
}

// Calls the read callback, now or from the loop.
void bufferevent_run_readcb_(bufferevent_private& bev,
                             int options) {
  const TraceFrame frame;
  trace_if<2>(!bev.readcb, Step::notice_unheard, bev, {},
              Notice::read);
  if (!bev.readcb) return;
  if (defers(bev, options)) {
    bev.readcb_pending = true;
    trace(Step::notice_deferred, bev, {}, Notice::read);
    schedule_deferred(bev);
  } else {
    call_data_cb(bev, EV_READ, nullptr);
    bufferevent_inbuf_wm_check(bev);
  }
}

// Calls the write callback, now or from the loop.
void bufferevent_run_writecb_(bufferevent_private& bev,
                              int options) {
  const TraceFrame frame;
  trace_if<2>(!bev.writecb, Step::notice_unheard, bev, {},
              Notice::write);
  if (!bev.writecb) return;
  if (defers(bev, options)) {
    bev.writecb_pending = true;
    trace(Step::notice_deferred, bev, {}, Notice::write);
    schedule_deferred(bev);
  } else {
    call_data_cb(bev, EV_WRITE, nullptr);
  }
}

// Calls the event callback with those of `bits` that are pending.
void deliver_events(bufferevent_private& bev, short bits,
                    void* unlock) {
  const TraceFrame frame;
  const short what = bev.eventcb_pending & bits;
  if (what == 0 || !bev.errorcb) return;
  bev.eventcb_pending &= ~what;
  trace(Step::notice_taken, bev, what, Notice::event);
  if (bits != BEV_EVENT_CONNECTED) errno = bev.errno_pending;
  call_event_cb(bev, what, unlock);
}

}  // namespace

// Reports reading if the input has reached its low watermark, and
// writing if the output has fallen to its own.
void bufferevent_trigger_nolock_(bufferevent_private& bev,
                                 short directions, int options) {
  const TraceFrame frame;
  const bool always = options & BEV_TRIG_IGNORE_WATERMARKS;
  if (directions & EV_READ) {
    const bool enough = bev.input->total_len >= bev.wm_read.low;
    trace_if<-1>(!always, traced_low_mark(enough), bev,
                 bev.input->total_len, EV_READ);
    if (enough || always) bufferevent_run_readcb_(bev, options);
  }
  if (directions & EV_WRITE) {
    const bool drained = bev.output->total_len <= bev.wm_write.low;
    trace_if<-1>(!always, traced_low_mark(drained), bev,
                 bev.output->total_len, EV_WRITE);
    if (drained || always) bufferevent_run_writecb_(bev, options);
  }
}

// Calls the event callback, now or from the loop.
void bufferevent_run_eventcb_(bufferevent_private& bev, short what,
                              int options) {
  const TraceFrame frame;
  trace_if<2>(!bev.errorcb, Step::notice_unheard, bev, {},
              Notice::event);
  if (!bev.errorcb) return;
  if (defers(bev, options)) {
    bev.errno_pending = errno;
    bev.eventcb_pending |= what;
    trace(Step::notice_deferred, bev, what, Notice::event);
    schedule_deferred(bev);
  } else {
    trace<1>(Step::event_reported, bev, what);
    call_event_cb(bev, what, nullptr);
  }
}

// Disables the direction that `what` names, and reports why. At the
// end of the file a socket stays readable for ever, so an event
// that was left added would keep the loop from sleeping.
void fail_direction(bufferevent_private& bev, short what) {
  const TraceFrame frame;
  const int error = errno;
  trace<1, 2>(Step::direction_failed, bev, error, what);
  bufferevent_disable(
      &bev, what & BEV_EVENT_READING ? EV_READ : EV_WRITE);
  errno = error;
  bufferevent_run_eventcb_(bev, what, 0);
}

// The function of `deferred`. It makes the pending calls in the
// order that a connection's life has: connected, data, and then its
// end. libevent has one such function that unlocks and one that
// does not.
void bufferevent_run_deferred_callbacks(event_callback* /*evcb*/,
                                        void* arg) {
  const TraceFrame frame;
  bufferevent_private& bev = bufferevent_in(arg);
  evlock_lock(bev.lock);
  void* const unlock =
      bev.options & BEV_OPT_UNLOCK_CALLBACKS ? bev.lock : nullptr;

  deliver_events(bev, BEV_EVENT_CONNECTED, unlock);
  if (bev.readcb_pending && bev.readcb) {
    bev.readcb_pending = false;
    trace(Step::notice_taken, bev, {}, Notice::read);
    call_data_cb(bev, EV_READ, unlock);
    bufferevent_inbuf_wm_check(bev);
  }
  if (bev.writecb_pending && bev.writecb) {
    bev.writecb_pending = false;
    trace(Step::notice_taken, bev, {}, Notice::write);
    call_data_cb(bev, EV_WRITE, unlock);
  }
  deliver_events(bev, ~0, unlock);
  // This drops the reference that schedule_deferred took.
  bufferevent_unlock(&bev);
}

}  // namespace loopscope

using namespace loopscope;

// Stores the program's three callbacks, and their argument.
void bufferevent_setcb(bufferevent* bev, bufferevent_data_cb readcb,
                       bufferevent_data_cb writecb,
                       bufferevent_event_cb eventcb, void* arg) {
  const TraceFrame frame;
  const Locked locked(upcast(bev).lock);
  bev->cbarg = arg;
  bev->errorcb = eventcb;
  bev->writecb = writecb;
  bev->readcb = readcb;
  trace_callback_names(*bev);
  trace<-2>(Step::callbacks_set, *bev, traced_callbacks(*bev));
}

// Copies them to those of the pointers that are not null.
void bufferevent_getcb(bufferevent* bev,
                       bufferevent_data_cb* readcb,
                       bufferevent_data_cb* writecb,
                       bufferevent_event_cb* eventcb, void** arg) {
  const Locked locked(upcast(bev).lock);
  if (readcb) *readcb = bev->readcb;
  if (writecb) *writecb = bev->writecb;
  if (eventcb) *eventcb = bev->errorcb;
  if (arg) *arg = bev->cbarg;
}

// Reports reading or writing as if bytes had just moved, even in a
// direction that is disabled.
void bufferevent_trigger(bufferevent* bev, short directions,
                         int options) {
  const TraceFrame frame;
  const BuffereventHold hold(upcast(bev));
  bufferevent_trigger_nolock_(upcast(bev), directions, options);
}

// Reports an event as if it had just happened.
void bufferevent_trigger_event(bufferevent* bev, short what,
                               int options) {
  const TraceFrame frame;
  const BuffereventHold hold(upcast(bev));
  bufferevent_run_eventcb_(upcast(bev), what, options);
}
