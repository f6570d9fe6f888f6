// A signal handler can interrupt any line of the program, so it may
// do almost nothing. Ours writes one byte, the signal's number, to
// a pipe that the loop watches. After that a signal is ordinary
// input. Unlike in 1.4, the handler shares no flag or counter with
// the loop. In libevent: signal.c.
#include <cerrno>
#include <span>

#include "modern/internal/events.h"
#include "trace/values.h"

namespace loopscope {
namespace {

// A handler's only argument is the signal's number, so it finds its
// pipe through globals, and only one base at a time gets signals.
// They are atomic because a handler cannot take a lock.
std::atomic<event_base*> evsig_base = nullptr;
std::atomic<int> evsig_base_fd = -1;
// How many signals that base watches.
std::atomic<int> evsig_base_n_signals_added = 0;

// Writes the signal's number to the pipe. If the pipe is full, the
// signal is lost. libevent also warns here if there is no base, but
// logging is not safe in a handler.
void evsig_handler(int signal) {
  const int saved_errno = errno;  // the interrupted code needs it
  const TraceFrame frame;
  const auto byte = static_cast<std::uint8_t>(signal);
  [[maybe_unused]] const bool sent =
      write(evsig_base_fd, &byte, 1) == 1;
  trace<-2, -1>(
      sent ? Step::signal_byte_written : Step::signal_byte_lost,
      {nullptr, evsig_base.load()}, sent ? 0 : errno, signal);
  errno = saved_errno;
}

// Empties the pipe. Returns how often each signal's number was
// read.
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

// Adds `amount` to the base's count of watched signals, and to the
// global count if this base receives the signals.
void count_signals(event_base& base, int amount) {
  const int count = base.sig.ev_n_signals_added += amount;
  trace(Step::signals_counted, base, count);
  if (evsig_base == &base) evsig_base_n_signals_added = count;
}

// Adds ev_signal, unless it is added. Returns false on failure. It
// is not added earlier, so that a program with no signal events
// does not watch the pipe.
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

// The callback of ev_signal. Reads the pipe, and activates the
// events of each signal that arrived. It goes by signal number, so
// the order of arrival is lost.
void evsig_cb(int fd, short /*what*/, void* arg) {
  const TraceFrame frame(Cause::signal);
  event_base& base = *static_cast<event_base*>(arg);
  const std::array<int, NSIG> ncaught = read_signals(base, fd);
  const BaseLock lock(base);
  for (int signal = 0; signal < NSIG; ++signal) {
    if (ncaught[signal] == 0) continue;
    trace<1>(Step::signal_delivered, base, ncaught[signal], signal);
    evmap_signal_active_(base, signal, ncaught[signal]);
  }
}

// Opens the signal pipe, and sets up ev_signal without adding it.
// The pipe is non-blocking: a handler that waited for room would
// wait for the loop that it has interrupted.
void evsig_init_(event_base& base) {
  const TraceFrame frame;
  auto& ends = base.sig.ev_signal_pair;
  if (!evutil_make_internal_pipe_(ends))
    event_err(1, "cannot open the signal pipe");
  trace_internal_name(base.sig.ev_signal, "ev_signal");
  event_assign_internal(base.sig.ev_signal, base, ends[0].get(),
                        evsig_cb, &base);
  trace<-5>(Step::signal_pipe_opened, base.sig.ev_signal,
            ends[0].get(), ends[1].get());
}

// Makes this base the one that receives the process's signals.
void evsig_set_base_(event_base& base) {
  evsig_base_n_signals_added = base.sig.ev_n_signals_added;
  evsig_base_fd = base.sig.ev_signal_pair[1].get();
  trace_if<-1>(evsig_base != &base, Step::signals_claimed, base);
  evsig_base = &base;
}

// Installs the handler for a signal that has got its first event.
// Returns 0 or -1. The globals are set first, because the handler
// may run at once.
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

// Restores the old handler of a signal that has lost its last
// event. Returns 0 or -1. ev_signal stays added: it is internal, so
// it does not keep the loop running.
int evsig_del(event_base& base, int signal) {
  const TraceFrame frame;
  count_signals(base, -1);
  return evsignal_restore_handler(base.sig.sh_old, signal);
}

// Deletes ev_signal, if it is added.
void evsig_stop_reading(event_base& base) {
  const TraceFrame frame;
  if (!base.sig.ev_signal_added) return;
  event_del_nolock_(base.sig.ev_signal, EVENT_DEL_NOBLOCK);
  base.sig.ev_signal_added = false;
  trace(Step::signal_pipe_watched, base, false);
}

// Restores all the old handlers, and then closes the signal pipe.
// In this order, no handler writes to a closed descriptor.
void evsig_dealloc_(event_base& base) {
  const TraceFrame frame;
  evsig_stop_reading(base);
  event_debug_unassign(&base.sig.ev_signal);
  evsignal_restore_all(base.sig.sh_old);
  if (evsig_base == &base) {
    evsig_base_n_signals_added = 0;
    evsig_base_fd = -1;
    evsig_base = nullptr;
    trace(Step::signals_unclaimed, base);
  }
  base.sig.ev_n_signals_added = 0;
  for (Descriptor& end : base.sig.ev_signal_pair) end.reset();
  trace(Step::signal_pipe_closed, base);
}

}  // namespace loopscope
