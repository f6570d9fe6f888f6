// Calls that the program makes by number. C++'s futures and atomics wait in this way, with
// deadlines that they read from the program's clock.
#include <cstdarg>

#include "probe/clock.h"
#include "probe/system.h"
#include "probe/transfer.h"
#include "probe/turns.h"
#include "probe/waiting.h"

// The linker's marks at the two ends of the probe's code.
extern "C" [[gnu::visibility("hidden")]] const char __ehdr_start[], __etext[];

namespace loopscope::probe {
namespace {

using Arguments = std::array<long, 6>;

long ask_kernel(long number, const Arguments& arguments) {
  const auto& [a, b, c, d, e, f] = arguments;
  return NEXT(syscall)(number, a, b, c, d, e, f);
}

// With a deadline that has passed, the kernel checks the arguments and the word, and no more.
long await_futex(Arguments arguments) {
  const auto* limit = std::bit_cast<const timespec*>(arguments[3]);
  if (limit && !is_valid_time(limit)) return ask_kernel(SYS_futex, arguments);
  const clockid_t clock =
      (arguments[1] & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  const bool is_relative = (arguments[1] & FUTEX_CMD_MASK) == FUTEX_WAIT;
  Time deadline = never;
  if (limit) deadline = is_relative ? time_after(to_time(*limit)) : time_of_reading(clock, *limit);

  timespec until{};
  arguments[3] = std::bit_cast<long>(&until);
  const int former_error = errno;
  while (!taking_turns()) {
    const Time left = time_until(deadline);
    until = to_timespec(is_relative ? left : system_time(clock) + left);
    const long result = ask_kernel(SYS_futex, arguments);
    if (result == 0 || errno != ETIMEDOUT || now() >= deadline) return result;
  }
  if (ask_kernel(SYS_futex, arguments) != 0 && errno != ETIMEDOUT) return -1;
  errno = former_error;

  const auto* word = std::bit_cast<const std::atomic<int>*>(arguments[0]);
  const auto is_woken = [&] {
    return !taking_turns() || !is_queued() || *word != static_cast<int>(arguments[2]);
  };
  join_queue(word);
  const OnLeaving leaving(leave_queue);
  const Woke woke =
      wait_for({.attempt = Attempt(is_woken),
                .deadline = deadline,
                .on_signal = limit ? OnSignal::interrupt : OnSignal::interrupt_unless_restarting,
                .cancellable = false});
  return woke == Woke::ready ? 0 : fail_with(woke == Woke::timed_out ? ETIMEDOUT : EINTR);
}

long wake_futex(const Arguments& arguments) {
  long woken = ask_kernel(SYS_futex, arguments);
  const int most = static_cast<int>(arguments[2]);
  while (woken >= 0 && woken < most && wake_one(std::bit_cast<const void*>(arguments[0]))) ++woken;
  return woken;
}

long use_futex(const Arguments& arguments) {
  const int operation = static_cast<int>(arguments[1]) & FUTEX_CMD_MASK;
  if (operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET) {
    if (taking_turns() || (clocks_are_ours() && arguments[3] != 0)) return await_futex(arguments);
  }
  if ((operation == FUTEX_WAKE || operation == FUTEX_WAKE_BITSET) && taking_turns()) {
    return wake_futex(arguments);
  }
  return ask_kernel(SYS_futex, arguments);
}

long write_by_number(IoFunction function, long number, const Arguments& arguments,
                     const void* caller) {
  const auto call = [&] { return ask_kernel(number, arguments); };
  Transfer transfer{function, Operation::write, static_cast<int>(arguments[0]), caller};
  iovec part{std::bit_cast<void*>(arguments[1]), static_cast<std::size_t>(arguments[2])};
  msghdr message{.msg_iov = &part, .msg_iovlen = 1};
  if (number == SYS_write) {
    transfer.form = Form::file;
    transfer.message = &message;
  }
  return carry_out(transfer, FunctionRef<ssize_t>(call));
}

}  // namespace

REPLACES [[gnu::noinline]] long syscall(long number, ...) noexcept {
  Arguments arguments{};
  va_list list;
  va_start(list, number);
  for (long& argument : arguments) argument = va_arg(list, long);
  va_end(list);

  const std::uint64_t caller = number_of(CALLER);
  if (caller >= number_of(__ehdr_start) && caller < number_of(__etext)) {
    return ask_kernel(number, arguments);
  }
  const auto write_as = [&, from = CALLER](IoFunction function) {
    return write_by_number(function, number, arguments, from);
  };
  switch (number) {
    case SYS_futex: return use_futex(arguments);
    case SYS_write: return write_as(IoFunction::write);
    case SYS_writev:
    case SYS_pwritev2: return write_as(IoFunction::writev);
    case SYS_sendto: return write_as(IoFunction::sendto);
    case SYS_sendmsg: return write_as(IoFunction::sendmsg);
    case SYS_sendmmsg: return write_as(IoFunction::sendmmsg);
    case SYS_sendfile: return write_as(IoFunction::sendfile);
    default: return ask_kernel(number, arguments);
  }
}

}  // namespace loopscope::probe
