#include "probe/sleepers.h"

#include <bit>
#include <optional>
#include <utility>

#include "probe/clock.h"
#include "probe/descriptors.h"
#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/registers.h"
#include "probe/system.h"
#include "probe/turns.h"
#include "probe/waiting.h"

namespace loopscope::probe {

constinit thread_local bool blocking_is_announced = false;

namespace {

// A call is being made again only to learn whether it still sleeps. The next nudge says it does.
constinit thread_local bool trying = false;

long make(const SystemCall& call) {
  const auto& [a, b, c, d, e, f] = call.arguments;
  const long result = NEXT(syscall)(call.number, a, b, c, d, e, f);
  return result == -1 ? -errno : result;
}

std::optional<long> try_again(const SystemCall& call) {
  const SignalsBlocked blocked;
  trying = true;
  set_signal_mask(without_signal(all_signals(), nudge_signal));
  channel->to_runner.ring();
  const long result = make(call);
  set_signal_mask(all_signals());
  return std::exchange(trying, false) ? std::optional(result) : std::nullopt;
}

template <typename Pointee>
const Pointee* pointer_in(const SystemCall& call, std::size_t argument) {
  return std::bit_cast<const Pointee*>(call.arguments[argument]);
}

int number_in(const SystemCall& call, std::size_t argument) {
  return static_cast<int>(call.arguments[argument]);
}

bool is_futex_wait(const SystemCall& call) {
  const int operation = number_in(call, 1) & FUTEX_CMD_MASK;
  return call.number == SYS_futex && (operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET);
}

// Making such a call again would start its time again, so it is left to end in real time.
bool has_own_time_limit(const SystemCall& call) {
  switch (call.number) {
    case SYS_nanosleep:
    case SYS_clock_nanosleep:
    case SYS_restart_syscall:
    case SYS_io_getevents:
    case SYS_io_uring_enter: return true;
#ifdef SYS_poll
    case SYS_poll: return number_in(call, 2) >= 0;
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait: return number_in(call, 3) >= 0;
    case SYS_ppoll: return call.arguments[2] != 0;
    case SYS_futex:
    case SYS_epoll_pwait2:
    case SYS_semtimedop: return call.arguments[3] != 0;
#ifdef SYS_select
    case SYS_select:
#endif
    case SYS_pselect6:
    case SYS_recvmmsg:
    case SYS_mq_timedsend:
    case SYS_mq_timedreceive: return call.arguments[4] != 0;
    case SYS_read:
    case SYS_readv: return is_terminal_with_time_limit(number_in(call, 0));
    default: return false;
  }
}

IoFunction function_of(const SystemCall& call) {
  switch (call.number) {
    case SYS_read: return IoFunction::read;
    case SYS_readv: return IoFunction::readv;
    case SYS_recvfrom: return IoFunction::recvfrom;
    case SYS_recvmsg: return IoFunction::recvmsg;
    case SYS_write: return IoFunction::write;
    case SYS_writev: return IoFunction::writev;
    case SYS_sendto: return IoFunction::sendto;
    case SYS_sendmsg: return IoFunction::sendmsg;
    case SYS_accept:
    case SYS_accept4: return IoFunction::accept;
    default: return IoFunction::none;
  }
}

std::optional<Operation> operation_of(const SystemCall& call) {
  const IoFunction function = function_of(call);
  if (function == IoFunction::none) return std::nullopt;
  if (function == IoFunction::accept) return Operation::accept;
  return takes_bytes(function) ? Operation::read : Operation::write;
}

// Trying costs a look by the runner. False only if the call is sure to sleep again.
bool is_worth_trying(const SystemCall& call) {
  if (is_futex_wait(call)) {
    return *pointer_in<std::atomic<int>>(call, 0) != number_in(call, 2);
  }
  if (call.number == SYS_rt_sigtimedwait) {
    return (pending_signals() & *pointer_in<SignalSet>(call, 0)) != 0;
  }
  const auto operation = operation_of(call);
  return !operation || is_ready(number_in(call, 0), *operation);
}

Wait wait_of(const SystemCall& call) {
  Wait wait{.on_signal = OnSignal::interrupt_unless_restarting,
            .cancellable = call.number != SYS_futex,
            .patient = call.number != SYS_futex};
  if (const auto operation = operation_of(call)) {
    wait.deadline = time_after(time_limit_of(number_in(call, 0), *operation));
  }
  if (call.number == SYS_rt_sigtimedwait && call.arguments[2] != 0) {
    wait.deadline = time_after(to_time(*pointer_in<timespec>(call, 2)));
  }
  const bool never_restarts = call.number == SYS_rt_sigtimedwait || call.number == SYS_msgrcv ||
                              call.number == SYS_msgsnd || call.number == SYS_semop ||
                              call.number == SYS_semtimedop || call.number == SYS_ppoll ||
                              call.number == SYS_pselect6 || call.number == SYS_epoll_pwait;
  if (never_restarts || wait.deadline != never) wait.on_signal = OnSignal::interrupt;
  return wait;
}

// `begun` says that some bytes have gone already.
long wait_out(const SystemCall& call, SignalSet mask, bool begun) {
  std::optional<long> result;
  const auto attempt = [&] {
    if (!taking_turns()) {
      set_signal_mask(mask);
      result = make(call);
    } else if (is_worth_trying(call)) {
      result = try_again(call);
    }
    return result.has_value();
  };
  const auto operation = operation_of(call);
  pollfd wanted{operation ? number_in(call, 0) : -1, condition_of(operation.value_or(Operation{}))};
  Wait wait = wait_of(call);
  wait.attempt = Attempt(attempt);
  wait.descriptors = {&wanted, 1};
  wait.mask = mask;
  if (begun) wait.on_signal = OnSignal::interrupt;
  const Woke woke = wait_for(wait);
  return result.value_or(woke == Woke::interrupted ? -EINTR : -EAGAIN);
}

// A nudge makes these return the bytes that have gone, where they would have gone on to the end.
std::uint64_t* bytes_to_write(SystemCall& call) {
  if (call.number == SYS_write) return &call.arguments[2];
  return call.number == SYS_sendfile ? &call.arguments[3] : nullptr;
}

// `done` is how many bytes the call had written when it was nudged.
long finish(SystemCall call, SignalSet mask, long done) {
  std::uint64_t* left = bytes_to_write(call);
  if (!left) return wait_out(call, mask, false);
  for (long latest = done;;) {
    *left -= static_cast<std::uint64_t>(latest);
    if (call.number == SYS_write) call.arguments[1] += static_cast<std::uint64_t>(latest);
    if (*left == 0) return done;
    latest = wait_out(call, mask, done > 0);
    if (latest <= 0) return done > 0 ? done : latest;
    done += latest;
  }
}

long finish_with_steps(SystemCall call, SignalSet mask, long done) {
  const auto operation = operation_of(call);
  if (!operation || blocking_is_announced) return finish(call, mask, done);
  const std::uint64_t* size = bytes_to_write(call);
  const BlockingSteps steps(*operation, function_of(call), number_in(call, 0), nullptr,
                            size ? *size - static_cast<std::uint64_t>(done) : 0);
  const long result = finish(call, mask, done);
  steps.resume(result);
  return result;
}

void take_over(const SystemCall& call, ucontext_t& context, long done) {
  Registers registers(context);
  const SignalSet mask = set_of(context.uc_sigmask);
  // A thread that is just starting or ending may hold one of libc's locks for a moment.
  await_comings_and_goings();
  if (has_own_time_limit(call)) {
    set_signal_mask(with_signal(mask, nudge_signal));
    return registers.return_from(call, make(call));
  }
  if (is_futex_wait(call) && is_worth_trying(call)) return registers.repeat(call);
  channel->to_runner.ring();  // it looks again soon, as the next thread may sleep too
  // libc lets a thread be cancelled at any instruction while it is in a call that blocks.
  int type = 0;
  pthread_setcanceltype(PTHREAD_CANCEL_DEFERRED, &type);
  registers.return_from(call, finish_with_steps(call, mask, done));
  pthread_setcanceltype(type, nullptr);
}

// As the kernel takes it. libc's sigaction refuses this signal.
struct KernelAction {
  void (*handler)(int, siginfo_t*, void*) = nullptr;
  unsigned long flags = 0;
  void (*restorer)() = nullptr;
  SignalSet mask = 0;
};
constinit KernelAction libcs_action;

void on_nudge(int signal, siginfo_t* details, void* saved) {
  if (details->si_pid == getpid()) {
    if (libcs_action.handler) libcs_action.handler(signal, details, saved);
    return;
  }
  if (!channel) return;
  const ErrnoKept kept;
  SystemCall call = channel->lookout.call;
  channel->lookout.nudged = false;
  if (call.number == SystemCall::none) {
    if (taking_turns() && !self.publishing) abandon_turns();
    return;
  }
  auto& context = *static_cast<ucontext_t*>(saved);
  Registers registers(context);
  if (registers.are_in(call)) {
    if (std::exchange(trying, false)) return registers.return_from(call, -EINTR);
    return taking_turns() ? take_over(call, context, 0) : registers.repeat(call);
  }
  const std::uint64_t* size = bytes_to_write(call);
  const long done = registers.result_of(call).value_or(0);
  if (size && done > 0 && std::cmp_less(done, *size) && !trying && taking_turns()) {
    take_over(call, context, done);
  }
}

}  // namespace

// The way back from a handler is libc's own, and is learnt from any action that libc has set.
void catch_nudges() {
  if (!taking_turns()) return;
  show_turn();
  KernelAction former;
  syscall(SYS_rt_sigaction, nudge_signal, nullptr, &former, sizeof(SignalSet));
  if (former.handler == on_nudge) return;
  if ((former.flags & SA_SIGINFO) != 0) libcs_action = former;

  KernelAction untouched;
  KernelAction nudged;
  struct sigaction plain{};
  syscall(SYS_rt_sigaction, SIGSYS, nullptr, &untouched, sizeof(SignalSet));
  sigaction(SIGSYS, &plain, nullptr);
  syscall(SYS_rt_sigaction, SIGSYS, &untouched, &nudged, sizeof(SignalSet));
  nudged.handler = on_nudge;
  nudged.flags |= SA_SIGINFO | SA_RESTART;
  nudged.mask = all_signals();
  syscall(SYS_rt_sigaction, nudge_signal, &nudged, nullptr, sizeof(SignalSet));
}

// The first cancellation puts libc's handler in the place of ours, which then passes its signals
// on.
REPLACES int pthread_cancel(pthread_t thread) {
  const int error = NEXT(pthread_cancel)(thread);
  catch_nudges();
  return error;
}

}  // namespace loopscope::probe
