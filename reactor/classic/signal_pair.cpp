// Why a socket pair? A signal that arrives during the wait ends it
// with EINTR. But one that arrives just before the wait interrupts
// nothing, and the loop would sleep with work to do. So the handler
// also writes a byte, and a wait never sleeps while there is a byte
// to read. In libevent: signal.c.
#include <sys/socket.h>

#include <cerrno>

#include "classic/base.h"
#include "support/log.h"
#include "trace/trace.h"

namespace loopscope {
namespace {

// Reads one byte from the pair, so that the next wait can sleep.
// The byte is discarded: the counters say which signals arrived.
void evsignal_cb(int fd, short /*what*/, void* arg) {
  const event& ev_signal = *static_cast<event*>(arg);
  char byte;
  const ssize_t count = recv(fd, &byte, 1, 0);
  if (count == -1 && errno != EAGAIN) event_err(1, "evsignal_cb");
  trace_if<-2>(count == 1, Step::wake_byte_read, ev_signal);
  trace_if<-3>(count != 1, Step::wake_byte_missing, ev_signal);
}

// Creates the pair, and resets the lists and counters. Both ends
// are non-blocking. A handler that blocked on a full socket would
// wait for ever, because it has interrupted the loop that reads it.
void open_pair(event_base& base) {
  // After a fork, these still hold the parent's values.
  for (SignalList& list : base.sig.evsigevents) list.clear();
  for (auto& count : base.sig.evsigcaught) count = 0;
  base.sig.evsignal_caught = false;

  constexpr int type = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
  int ends[2];
  if (socketpair(AF_UNIX, type, 0, ends) == -1)
    event_err(1, "evsignal_init: socketpair");
  base.sig.ev_signal_pair[0].reset(ends[0]);
  base.sig.ev_signal_pair[1].reset(ends[1]);
  trace<-4>(Step::socket_pair_opened, base, ends[0], ends[1]);
}

// Writes one byte to the pair. If the pair is full the write fails.
// That is harmless, since the bytes already there wake the loop.
void wake_loop(event_base& base, int signal) {
  const int fd = base.sig.ev_signal_pair[0].get();
  const bool sent = send(fd, "a", 1, 0) == 1;
  trace_if<-1>(sent, Step::wake_byte_sent, base, {}, signal);
  trace_if<-2>(!sent, Step::wake_byte_lost, base, errno, signal);
}

}  // namespace

// Creates the pair, and sets up ev_signal to read from it. The loop
// will watch the pair like any socket of the program.
void evsignal_init(event_base& base) {
  const TraceFrame frame;
  open_pair(base);
  event& ev = base.sig.ev_signal;
  trace_name(&ev, "ev_signal");
  event_set(&ev, base.sig.ev_signal_pair[1].get(),
            EV_READ | EV_PERSIST, evsignal_cb, &ev);
  ev.ev_base = &base;
  trace(Step::event_bound, ev);
  ev.ev_flags |= EVLIST_INTERNAL;
  trace(Step::marked_internal, ev, ev.ev_flags);
}

// Counts the signal and wakes the loop. It can run between any two
// instructions of the program, so it must not allocate, log, or use
// a list that may be partly changed.
void evsignal_handler(int signal) {
  const TraceFrame frame;
  event_base* base = evsignal_base;
  if (!base) {
    trace(Step::signal_unclaimed, {}, {}, signal);
    return;
  }
  // The interrupted code may be just about to read errno.
  const int saved_errno = errno;
  const int count = ++base->sig.evsigcaught[signal];
  trace(Step::signal_counted, *base, count, signal);
  base->sig.evsignal_caught = true;
  trace(Step::caught_flag_set, *base, {}, signal);
  wake_loop(*base, signal);
  errno = saved_errno;
}

// Restores the old dispositions, then closes the pair. In that
// order, no handler can write to a closed descriptor.
void evsignal_dealloc(event_base& base) {
  const TraceFrame frame;
  if (base.sig.ev_signal_added) {
    event_del(&base.sig.ev_signal);
    base.sig.ev_signal_added = false;
    trace(Step::ev_signal_added_set, base, false);
  }
  evsignal_restore_all(base.sig.sh_old);
  // Another base's handlers may remain, and would use this pointer.
  if (evsignal_base == &base) {
    evsignal_base = nullptr;
    trace(Step::evsignal_base_cleared, base);
  }
  for (Descriptor& end : base.sig.ev_signal_pair) end.reset();
  trace(Step::socket_pair_closed, base);
}

}  // namespace loopscope
