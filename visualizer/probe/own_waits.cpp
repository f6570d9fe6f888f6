#include "probe/own_waits.h"

#include <algorithm>
#include <utility>

#include "probe/io_steps.h"
#include "probe/survey.h"
#include "probe/system.h"
#include "trace/bits.h"

namespace loopscope::probe {
namespace {

struct OwnWatch {
  std::atomic<std::uint64_t> data{0};  // by which epoll reports it
  std::atomic<std::uint16_t> conditions{0};
  std::atomic<Method> method{Method::none};
  std::atomic<bool> is_one_shot{false};
  std::uint16_t wanted = 0;  // by the call of poll or select that is being noted
};
constinit std::array<OwnWatch, descriptor_limit> own_watches{};
constinit std::atomic<int> highest_watch{-1};

constinit thread_local std::array<std::uint16_t, 1024> polled{};
constinit thread_local std::size_t polled_count = 0;

bool has_watch_entry(int descriptor) {
  return descriptor >= 0 && descriptor < descriptor_limit;
}

// epoll's bits are the same as poll's.
std::uint16_t conditions_among(std::uint32_t bits) {
  const auto bit_if = [bits](std::uint32_t wanted, int bit) {
    return (bits & wanted) != 0 ? bit : 0;
  };
  return static_cast<std::uint16_t>(
      bit_if(POLLIN, condition::read) | bit_if(POLLOUT, condition::write) |
      bit_if(POLLRDHUP, condition::closed) | bit_if(EPOLLET, condition::edge));
}

void set_watch(int descriptor, std::uint16_t conditions, Method method) {
  OwnWatch& watch = own_watches[descriptor];
  watch.method.store(method, relaxed);
  if (watch.conditions.exchange(conditions, relaxed) == conditions) return;
  if (descriptor > highest_watch) highest_watch = descriptor;
  note_watched(descriptor, conditions != 0);
  observe(Observed::watched, descriptor, conditions, {static_cast<int>(method), 0});
}

// -1 unless the data tells just one. Most programs give the descriptor itself.
int descriptor_with(std::uint64_t data) {
  const auto has_it = [data](int descriptor) {
    const OwnWatch& watch = own_watches[descriptor];
    return watch.data == data && watch.conditions != 0 && watch.method == Method::epoll;
  };
  if (const auto given = static_cast<int>(data);
      given != 0 && has_watch_entry(given) && has_it(given))
    return given;
  if (is_busy_server() && highest_watch > 64) return -1;
  int found = -1;
  for (int descriptor = 0; descriptor <= highest_watch; ++descriptor) {
    if (has_it(descriptor) && std::exchange(found, descriptor) >= 0) return -1;
  }
  return found;
}

}  // namespace

// select names a descriptor once for each condition.
void note_polled(Method method, std::span<const pollfd> descriptors) {
  descriptors = descriptors.first(std::min(descriptors.size(), polled.size()));
  for (const pollfd& asked : descriptors) {
    if (has_watch_entry(asked.fd))
      own_watches[asked.fd].wanted |= conditions_among(static_cast<std::uint16_t>(asked.events));
  }
  for (const int former : std::span(polled).first(std::exchange(polled_count, 0))) {
    const OwnWatch& watch = own_watches[former];
    if (watch.wanted == 0 && watch.method != Method::epoll) set_watch(former, 0, method);
  }
  for (const pollfd& asked : descriptors) {
    if (!has_watch_entry(asked.fd)) continue;
    OwnWatch& watch = own_watches[asked.fd];
    const std::uint16_t wanted = std::exchange(watch.wanted, 0);
    // What epoll watches, it goes on watching.
    if (wanted == 0 || (watch.method == Method::epoll && watch.conditions != 0)) continue;
    set_watch(asked.fd, wanted, method);
    polled[polled_count++ % polled.size()] = static_cast<std::uint16_t>(asked.fd);
  }
}

void note_found(int descriptor, int conditions) {
  if (!has_watch_entry(descriptor) || conditions == 0) return;
  // After these, whatever it is watched for returns at once.
  const bool is_over = (conditions & (POLLHUP | POLLERR)) != 0;
  const int watched = own_watches[descriptor].conditions & ~condition::edge;
  if (!is_busy_server()) touch(descriptor);
  observe(Observed::reported, descriptor,
          conditions_among(static_cast<std::uint16_t>(conditions)) | (is_over ? watched : 0));
}

void note_found(std::span<const epoll_event> events) {
  for (const epoll_event& event : events) {
    const int descriptor = descriptor_with(event.data.u64);
    if (descriptor < 0) continue;
    note_found(descriptor, static_cast<int>(event.events));
    if (own_watches[descriptor].is_one_shot) set_watch(descriptor, 0, Method::epoll);
  }
}

void forget_watch(int descriptor) {
  if (has_watch_entry(descriptor) && descriptor <= highest_watch)
    own_watches[descriptor].conditions = 0;
}

void list_watches_again() {
  for (int descriptor = 0; descriptor <= highest_watch; ++descriptor) {
    OwnWatch& watch = own_watches[descriptor];
    set_watch(descriptor, watch.conditions.exchange(0), watch.method);
  }
}

REPLACES int epoll_ctl(int set, int operation, int descriptor, epoll_event* event) noexcept {
  const int result = NEXT(epoll_ctl)(set, operation, descriptor, event);
  if (!channel || is_engines_call(CALLER)) return result;
  const bool watches = result == 0 && operation != EPOLL_CTL_DEL;
  const std::uint16_t conditions = watches ? conditions_among(event->events) : 0;
  if (result == 0 && has_watch_entry(descriptor)) {
    own_watches[descriptor].data = watches ? event->data.u64 : 0;
    own_watches[descriptor].is_one_shot = watches && (event->events & EPOLLONESHOT) != 0;
    set_watch(descriptor, conditions, Method::epoll);
  }
  report_io_call(descriptor, call_with(IoFunction::epoll_ctl, conditions, result), CALLER);
  return result;
}

}  // namespace loopscope::probe
