#include "modern/internal/evsig.h"

#include <atomic>
#include <cerrno>
#include <span>

#include "modern/internal/events.h"
#include "modern/internal/notify.h"
#include "support/log.h"

namespace loopscope {
namespace {

// A handler is given no argument but the number, so it finds its
// pipe through globals, and only one base at a time gets signals.
// They are atomic because a handler cannot take a lock.
std::atomic<event_base*> evsig_base = nullptr;
std::atomic<int> evsig_base_fd = -1;
// How many signals that base watches.
std::atomic<int> evsig_base_n_signals_added = 0;

// If the pipe is full, the signal is lost. libevent also warns here
// when there is no base, but logging is not safe in a handler.
void evsig_handler(int signal) {
  const int saved_errno = errno;  // the interrupted code's
  const TraceFrame frame;
  const Subject base{nullptr, evsig_base.load()};
  const auto byte = static_cast<std::uint8_t>(signal);
  if (write(evsig_base_fd, &byte, 1) == 1) {
    trace(Step::signal_byte_written, base, {}, signal);
  } else {
    trace(Step::signal_byte_lost, base, errno, signal);
  }
  errno = saved_errno;
}

// Empties the pipe, and counts the bytes of each value.
std::array<int, NSIG> read_signals(event_base& base, int fd) {
  std::array<int, NSIG> ncaught{};
  std::array<std::uint8_t, 1024> bytes;
  ssize_t count = 0;
  while ((count = read(fd, bytes.data(), bytes.size())) > 0) {
    trace(Step::signal_bytes_read, base, count);
    for (const std::uint8_t signal : std::span(bytes).first(count))
      if (signal < NSIG) ++ncaught[signal];
  }
  if (count == -1 && errno != EAGAIN && errno != EINTR)
    event_err(1, "cannot read the signal pipe");
  return ncaught;
}

// The callback of ev_signal. Counting loses the order of arrival:
// signals are delivered by number.
void evsig_cb(int fd, short /*what*/, void* arg) {
  const TraceFrame frame(Cause::signal);
  event_base& base = *static_cast<event_base*>(arg);
  const std::array<int, NSIG> ncaught = read_signals(base, fd);
  const BaseLock lock(base);
  for (int signal = 0; signal < NSIG; ++signal) {
    if (ncaught[signal] == 0) continue;
    trace(Step::signal_delivered, base, ncaught[signal], signal);
    evmap_signal_active_(base, signal, ncaught[signal]);
  }
}

// Keeps the base's count and the global one in step.
void count_signals(event_base& base, int amount) {
  const int count = base.sig.ev_n_signals_added += amount;
  if (evsig_base == &base) evsig_base_n_signals_added = count;
  trace(Step::signals_counted, base, count);
}

// A program that watches no signal does not pay for the pipe in
// its waits, so ev_signal is added only now.
bool start_reading(event_base& base) {
  const TraceFrame frame;
  evsig_info& sig = base.sig;
  if (sig.ev_signal_added) return true;
  if (event_add_nolock_(sig.ev_signal, nullptr, false) == -1)
    return false;
  sig.ev_signal_added = true;
  trace(Step::signal_pipe_watched, base, true);
  return true;
}

}  // namespace

// The pipe must not block: a handler that waited for room in it
// would be waiting for the very loop that it has interrupted.
void evsig_init_(event_base& base) {
  const TraceFrame frame;
  auto& ends = base.sig.ev_signal_pair;
  if (!evutil_make_internal_pipe_(ends))
    event_err(1, "cannot open the signal pipe");
  event_assign_internal(base.sig.ev_signal, "ev_signal", base,
                        ends[0].get(), evsig_cb, &base);
  trace(Step::signal_pipe_opened, base.sig.ev_signal, ends[0].get(),
        ends[1].get());
}

void evsig_set_base_(event_base& base) {
  evsig_base_n_signals_added = base.sig.ev_n_signals_added;
  evsig_base_fd = base.sig.ev_signal_pair[1].get();
  if (evsig_base.exchange(&base) != &base)
    trace(Step::signals_claimed, base);
}

// The globals are set before the handler, which may run at once.
int evsig_add(event_base& base, int signal) {
  const TraceFrame frame;
  if (evsig_base != &base && evsig_base_n_signals_added > 0) {
    event_warnx(
        "another base is watching signals; only the last "
        "to add one, or to start its loop, receives them");
  }
  evsig_set_base_(base);
  count_signals(base, +1);
  if (evsignal_set_handler(base.sig.sh_old, signal,
                           evsig_handler) == 0 &&
      start_reading(base))
    return 0;
  evsig_del(base, signal);
  return -1;
}

// ev_signal stays added. Being internal, it keeps no loop alive.
int evsig_del(event_base& base, int signal) {
  const TraceFrame frame;
  count_signals(base, -1);
  return evsignal_restore_handler(base.sig.sh_old, signal);
}

void evsig_stop_reading(event_base& base) {
  const TraceFrame frame;
  if (!base.sig.ev_signal_added) return;
  event_del_nolock_(base.sig.ev_signal, EVENT_DEL_NOBLOCK);
  base.sig.ev_signal_added = false;
  trace(Step::signal_pipe_watched, base, false);
}

// The handlers go before the pipe that they write to.
void evsig_dealloc_(event_base& base) {
  const TraceFrame frame;
  evsig_stop_reading(base);
  event_debug_unassign(&base.sig.ev_signal);
  evsignal_restore_all(base.sig.sh_old);
  if (evsig_base == &base) {
    evsig_base_fd = -1;
    evsig_base_n_signals_added = 0;
    evsig_base = nullptr;
    trace(Step::signals_unclaimed, base);
  }
  base.sig.ev_n_signals_added = 0;
  for (Descriptor& end : base.sig.ev_signal_pair) end.reset();
  trace(Step::signal_pipe_closed, base);
}

}  // namespace loopscope
