#include "probe/io_steps.h"

#include <algorithm>

#include "probe/child.h"
#include "probe/own_work.h"
#include "probe/survey.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

Step step_of_call(IoFunction function) {
  switch (function) {
    case IoFunction::accept: return Step::io_accept;
    case IoFunction::connect: return Step::io_connect;
    case IoFunction::shutdown: return Step::io_shutdown;
    case IoFunction::close: return Step::io_close;
    case IoFunction::epoll_ctl: return Step::io_watch;
    default: return function < IoFunction::write ? Step::io_read : Step::io_write;
  }
}

}  // namespace

IoCall call_with(IoFunction function, std::int64_t asked, long returned) {
  return {function, static_cast<std::int32_t>(std::min<std::int64_t>(asked, INT_MAX)),
          returned < 0 ? -errno : static_cast<std::int32_t>(std::min<long>(returned, INT_MAX))};
}

void report_io_call(int descriptor, IoCall call, const void* caller) {
  // A child keeps its room for the steps of a loop that it may yet run.
  if (!channel || (in_child && ticket_of(channel->cursor) > ring_size / 4)) return;
  if (call.function != IoFunction::close && !touch(descriptor)) return;
  if (call.result > 0) forget_turns();
  if (is_engines_call(caller)) {
    if (descriptor >= 0) observe(Observed::call, descriptor, 0, {call.packed(), 0});
    return;
  }
  take_step(step_of_call(call.function), frame_of_io_call(caller), {call.packed(), descriptor});
}

void observe_io_call(int descriptor, IoCall call) {
  if (touch(descriptor)) observe(Observed::call, descriptor, 0, {call.packed(), 0});
}

}  // namespace loopscope::probe
