#include "probe/engine_calls.h"

#include <unwind.h>

#include <csetjmp>
#include <utility>

#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/system.h"

// std::uncaught_exceptions, from the C++ library that the engine brings.
extern "C" [[gnu::weak, gnu::visibility("default")]] int uncaught_exceptions() noexcept
    asm("_ZSt19uncaught_exceptionsv");
extern "C" [[noreturn]] void __longjmp_chk(jmp_buf target, int value) noexcept;

namespace loopscope::probe {
namespace {

struct EngineCall {
  std::uint64_t depth = 0;
  std::uint64_t caller = 0;
  FrameId outer = 0;       // the top of the stack before it
  std::uint64_t loop = 0;  // the base whose loop it is running
  FrameId loop_frame = 0;
  int exceptions = 0;  // that were in flight when its callback was entered
  std::optional<Departure> departure;
};

constinit thread_local std::array<EngineCall, 32> engine_calls{};
constinit thread_local std::size_t engine_call_count = 0;  // deeper ones are only counted
constinit thread_local bool has_jumped = false;
constinit thread_local bool is_exiting = false;

EngineCall* innermost_call() {
  const std::size_t count = engine_call_count;
  return count > 0 && count <= engine_calls.size() ? &engine_calls[count - 1] : nullptr;
}

int exceptions_in_flight() {
  return uncaught_exceptions ? uncaught_exceptions() : 0;
}

void abandon_callback(EngineCall& call, Departure how) {
  call.departure = how;
  if (kind_of(self.top) != FrameKind::callback) return;
  const FrameId dispatch = parent_of(self.top);
  set_top(parent_of(dispatch));
  take_step(Step::callback_abandoned, dispatch, {.index = static_cast<int>(how)});
}

struct Search {
  const EngineCall& call;
  bool is_gone = false;
};

// While a call lasts, the first frames above its depth are the engine's and then its caller's.
_Unwind_Reason_Code look_for_caller(_Unwind_Context* context, void* found) {
  Search& search = *static_cast<Search*>(found);
  if (_Unwind_GetCFA(context) <= search.call.depth) return _URC_NO_REASON;
  const bool may_be_engine = !std::exchange(search.is_gone, true);
  if (_Unwind_GetIP(context) != search.call.caller)
    return may_be_engine ? _URC_NO_REASON : _URC_END_OF_STACK;
  search.is_gone = false;
  return _URC_END_OF_STACK;
}

bool was_jumped_over(const EngineCall& call, std::uint64_t depth) {
  if (depth >= call.depth) return true;
  const ErrnoKept kept;
  Search search{call};
  _Unwind_Backtrace(look_for_caller, &search);
  return search.is_gone;
}

}  // namespace

void begin_engine_call(std::uint64_t depth, const void* caller) {
  ++engine_call_count;
  if (EngineCall* call = innermost_call())
    *call = {.depth = depth, .caller = number_of(caller), .outer = self.top};
}

// With no callback to blame, only the cancelling of its thread unwinds a loop.
void end_engine_call() {
  if (EngineCall* call = innermost_call(); call && call->loop != 0) {
    self.about_to_wait = false;
    take_step(Step::loop_abandoned, call->loop_frame,
              {.index = static_cast<int>(call->departure.value_or(Departure::thread_exit)),
               .base = call->loop});
  }
  if (engine_call_count > 0) --engine_call_count;
}

bool follow_engine_call(const Report& report) {
  EngineCall* call = innermost_call();
  if (!call) return true;
  switch (report.step) {
    case Step::loop_entered:
      call->loop = number_of(report.base);
      call->loop_frame = self.top;
      return true;
    case Step::loop_returned: call->loop = 0; return true;
    case Step::callback: call->exceptions = exceptions_in_flight(); return true;
    case Step::callback_returned:
      if (!is_exiting && exceptions_in_flight() <= call->exceptions) return true;
      abandon_callback(*call, is_exiting ? Departure::thread_exit : Departure::exception);
      return false;
    case Step::library_callback_returned: return !call->departure;
    default: return true;
  }
}

void notice_jumps(std::uint64_t depth) {
  if (!std::exchange(has_jumped, false)) return;
  while (EngineCall* call = innermost_call()) {
    if (!was_jumped_over(*call, depth)) return;
    abandon_callback(*call, Departure::jump);
    end_engine_call();
    set_top(call->outer);
  }
}

// Where a jump lands is libc's secret, so that is found out at the next step.
#define REPLACES_JUMP(name)                                \
  REPLACES void name(jmp_buf target, int value) noexcept { \
    has_jumped = true;                                     \
    NEXT(name)(target, value);                             \
    __builtin_unreachable();                               \
  }
REPLACES_JUMP(longjmp)
REPLACES_JUMP(_longjmp)
REPLACES_JUMP(siglongjmp)
REPLACES_JUMP(__longjmp_chk)

REPLACES void pthread_exit(void* result) {
  is_exiting = true;
  NEXT(pthread_exit)(result);
  __builtin_unreachable();
}

}  // namespace loopscope::probe
