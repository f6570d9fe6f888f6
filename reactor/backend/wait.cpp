#include "backend/wait.h"

#include <climits>

#include "trace/wait.h"

namespace loopscope {
namespace {

using std::chrono::milliseconds;

// Old kernels treated a longer epoll timeout as no limit. Waking
// early is harmless: nothing is due, so the loop waits again.
constexpr milliseconds max_epoll_timeout = std::chrono::minutes{35};

constexpr milliseconds max_poll_timeout{INT_MAX};

// Returns the wait in milliseconds, or -1 for no limit. It rounds
// up. Otherwise the loop would wake just before the deadline, and
// spin until it came.
int to_milliseconds(Wait wait, milliseconds most) {
  if (!wait) return -1;
  const auto rounded = std::chrono::ceil<milliseconds>(*wait);
  return static_cast<int>(std::min(rounded, most).count());
}

}  // namespace

// Sleeps in epoll_wait. Returns how many results it has stored.
int wait_with_epoll(event_base& base, int epfd,
                    std::span<epoll_event> results, Wait wait) {
  const int room = static_cast<int>(results.size());
  const int timeout = to_milliseconds(wait, max_epoll_timeout);
  trace<1>(Step::wait_begins, base, wait_limit(timeout));
  const int ready = epoll_wait(epfd, results.data(), room, timeout);
  trace(wait_outcome(ready), base, count_or_errno(ready));
  return ready;
}

// Sleeps in poll. Returns how many entries have a result.
int wait_with_poll(event_base& base, std::span<pollfd> entries,
                   Wait wait) {
  const int timeout = to_milliseconds(wait, max_poll_timeout);
  trace<1>(Step::wait_begins, base, wait_limit(timeout));
  const int ready = poll(entries.data(), entries.size(), timeout);
  trace(wait_outcome(ready), base, count_or_errno(ready));
  return ready;
}

// Sleeps in select. Returns how many bits are still set.
int wait_with_select(event_base& base, int count,
                     DescriptorSet& reads, DescriptorSet& writes,
                     Wait wait) {
  timeval limit = to_timeval(wait.value_or(Duration{0}));
  trace<1, 2>(Step::wait_begins, base, wait.value_or(Duration{-1}));
  const int ready = select(count, reads.bits(), writes.bits(),
                           nullptr, wait ? &limit : nullptr);
  trace<-2, -1>(wait_outcome(ready), base, count_or_errno(ready));
  return ready;
}

// Doubles the array of results if the last wait filled it.
void epoll_grow_results(event_base& base,
                        Array<epoll_event>& results, int ready) {
  if (results.holds(ready) || results.size() >= 4096) return;
  // If there is no memory, the old array still works.
  const bool grown = results.grow_to(2 * results.size());
  trace_if<-1>(grown, Step::epoll_results_grown, base,
               results.size());
}

}  // namespace loopscope
