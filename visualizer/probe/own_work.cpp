#include "probe/own_work.h"

#include <ctime>
#include <utility>

#include "probe/survey.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

constexpr int turns_per_sample = 512;
// Most of these must be long, so that a busy machine's interruptions do not count.
constexpr int sampled_turns = 16;
constexpr std::int64_t long_turn = 2000;  // in nanoseconds, like the rest

struct OwnWork {
  int turns = 0;
  int long_turns = 0;
  std::int64_t began = 0;  // 0 while the engine runs
  std::int64_t in_turn = 0;

  [[nodiscard]] bool is_sampling() const { return turns >= turns_per_sample - sampled_turns; }
};
constinit thread_local OwnWork own_work;

std::int64_t real_nanoseconds() {
  timespec time{};
  NEXT(clock_gettime)(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000 * million + time.tv_nsec;
}

}  // namespace

void begin_turn() {
  if (std::exchange(own_work.in_turn, 0) >= long_turn) ++own_work.long_turns;
  if (++own_work.turns < turns_per_sample) return;
  if (2 * own_work.long_turns > sampled_turns) observe(Observed::working, -1);
  forget_turns();
}

void forget_turns() {
  own_work = {};
}

void begin_own_work() {
  if (own_work.is_sampling()) own_work.began = real_nanoseconds();
}

void end_own_work() {
  if (own_work.began != 0)
    own_work.in_turn += real_nanoseconds() - std::exchange(own_work.began, 0);
}

}  // namespace loopscope::probe
