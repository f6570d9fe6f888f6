#include "probe/slowness.h"

#include <sys/resource.h>

#include <utility>

#include "probe/clock.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/turns.h"

namespace loopscope::probe {
namespace {

constexpr Time slow = 96'000;  // a tenth of a second, less a tick of the coarse clock
// A callback that watches the real clock gets only a share of a busy processor.
constexpr Time least_work = 30'000;
constexpr std::int64_t steps_per_microsecond = 4;  // what reporting them is allowed to cost
// Reading the usage is a system call. In a flood of callbacks the last reading is recent enough.
constexpr int readings_per_tick = 16;

struct Usage {
  Time work = 0;
  std::int64_t sleeps = 0;  // but for those in which the runner held the thread
};

struct Timing {
  Time began = never;  // on the thread's own time
  std::int64_t reports = 0;
  Usage usage;
  Time tick = 0;
  int readings = 0;  // of the usage, in that tick
};
constinit thread_local Timing timing;

Usage read_usage() {
  const ErrnoKept kept;
  rusage used{};
  syscall(SYS_getrusage, RUSAGE_THREAD, &used);
  return {.work = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * million + used.ru_utime.tv_usec +
                  used.ru_stime.tv_usec,
          .sleeps = used.ru_nvcsw - self.holds};
}

// Real time, less what the thread has spent held.
Time own_time() {
  const Time tick = system_time(CLOCK_MONOTONIC_COARSE);
  if (std::exchange(timing.tick, tick) != tick) timing.readings = 0;
  return timing.tick - self.time_held;
}

}  // namespace

void begin_timing_callback() {
  timing.began = own_time();
  if (++timing.readings <= readings_per_tick) timing.usage = read_usage();
  timing.reports = self.reports;
}

void end_timing_callback(FrameId frame) {
  const Time began = std::exchange(timing.began, never);
  if (began == never) return;
  const Time overhead = (self.reports - timing.reports) / steps_per_microsecond;
  if (own_time() - began - overhead < slow) return;

  const Usage usage = read_usage();
  const bool others_took_turns = time_is_virtual() && thread_count > 1;
  if (usage.work - timing.usage.work - overhead >= (time_is_virtual() ? slow : least_work)) {
    take_step(Step::callback_was_slow, frame, {.index = static_cast<int>(Slowness::computing)});
  } else if (usage.sleeps > timing.usage.sleeps && !others_took_turns) {
    take_step(Step::callback_was_slow, frame, {.index = static_cast<int>(Slowness::blocked)});
  }
}

}  // namespace loopscope::probe
