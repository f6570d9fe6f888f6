#include "backend/wait.h"

#include <cerrno>
#include <climits>

namespace loopscope {
namespace {

using std::chrono::milliseconds;

// Old kernels took a longer epoll timeout for "never". A loop that
// wakes early finds nothing due, and just waits again.
constexpr milliseconds max_epoll_timeout = std::chrono::minutes{35};

constexpr milliseconds max_poll_timeout{INT_MAX};

// epoll and poll count in milliseconds, with -1 for no limit.
// Rounding down would wake the loop just before the deadline, and
// it would spin through the remainder.
int to_milliseconds(Wait wait, milliseconds most) {
  if (!wait) return -1;
  const auto rounded = std::chrono::ceil<milliseconds>(*wait);
  return static_cast<int>(std::min(rounded, most).count());
}

// Such a timeout as a step carries it.
Duration as_duration(int timeout) {
  return timeout < 0 ? Duration{-1} : milliseconds{timeout};
}

// Which of the four ways a wait ended in.
Step outcome(int ready) {
  if (ready > 0) return Step::wait_ended;
  if (ready == 0) return Step::wait_timed_out;
  return errno == EINTR ? Step::wait_interrupted
                        : Step::wait_failed;
}

// What that step carries: the count, or the reason for failure.
int count_or_errno(int ready) {
  return ready < 0 ? errno : ready;
}

}  // namespace

int wait_with_epoll(Subject base, int epfd,
                    std::span<epoll_event> results, Wait wait) {
  const int room = static_cast<int>(results.size());
  const int timeout = to_milliseconds(wait, max_epoll_timeout);
  trace(Step::wait_begins, base, as_duration(timeout));
  const int ready = epoll_wait(epfd, results.data(), room, timeout);
  trace(outcome(ready), base, count_or_errno(ready));
  return ready;
}

int wait_with_poll(Subject base, std::span<pollfd> entries,
                   Wait wait) {
  const int timeout = to_milliseconds(wait, max_poll_timeout);
  trace(Step::wait_begins, base, as_duration(timeout));
  const int ready = poll(entries.data(), entries.size(), timeout);
  trace(outcome(ready), base, count_or_errno(ready));
  return ready;
}

int wait_with_select(Subject base, int count, DescriptorSet& reads,
                     DescriptorSet& writes, Wait wait) {
  timeval limit = to_timeval(wait.value_or(Duration{0}));
  trace(Step::wait_begins, base, wait.value_or(Duration{-1}));
  const int ready = select(count, reads.bits(), writes.bits(),
                           nullptr, wait ? &limit : nullptr);
  trace(outcome(ready), base, count_or_errno(ready));
  return ready;
}

void epoll_grow_results(Subject base, Array<epoll_event>& results,
                        int ready) {
  if (results.holds(ready) || results.size() >= 4096) return;
  // Without memory the old array will do.
  if (results.grow_to(2 * results.size()))
    trace(Step::epoll_results_grown, base, results.size());
}

}  // namespace loopscope
