#include "probe/timers.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <sys/timerfd.h>

#include <algorithm>

#include "probe/clock.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

struct Timer {
  std::atomic<Time> due{never};
  Time interval = 0;

  void set(Time when, Time then_every) {
    interval = then_every;
    due = when;
  }

  // How often it has expired since the last call.
  std::uint64_t take_expiries() {
    Time when = due;
    if (when == never || when > now()) return 0;
    const bool repeats = interval > 0 && interval != never;
    const Time count = repeats ? (now() - when) / interval + 1 : 1;
    return due.compare_exchange_strong(when, repeats ? when + count * interval : never) ? count : 0;
  }

  [[nodiscard]] itimerspec setting() const {
    const Time when = due;
    return {.it_interval = to_timespec(interval),
            .it_value = to_timespec(when == never ? 0 : std::max<Time>(when - now(), 1))};
  }
};

// The kernel's timer is left disarmed, and made to expire at once when ours is due.
struct TimerDescriptor {
  std::atomic<int> number{-1};
  clockid_t clock = 0;
  Timer timer;
};

constinit Timer virtual_alarm;
constinit std::array<TimerDescriptor, 64> descriptors{};

TimerDescriptor* find_descriptor(int number) {
  if (number < 0 || !clocks_are_ours()) return nullptr;
  const auto found = std::ranges::find_if(
      descriptors, [number](const TimerDescriptor& entry) { return entry.number == number; });
  return found == descriptors.end() ? nullptr : &*found;
}

void make_readable(int descriptor, std::uint64_t expiries) {
  pollfd readable{.fd = descriptor, .events = POLLIN};
  std::uint64_t unread = 0;
  if (NEXT(poll)(&readable, 1, 0) > 0) syscall(SYS_read, descriptor, &unread, sizeof unread);
  const itimerspec long_ago{.it_value = {.tv_nsec = 1}};
  if (NEXT(timerfd_settime)(descriptor, TFD_TIMER_ABSTIME, &long_ago, nullptr) != 0) return;
  NEXT(poll)(&readable, 1, 1000);
  constexpr auto set_ticks = _IOW('T', 0, std::uint64_t);  // TFD_IOC_SET_TICKS
  expiries += unread;
  if (expiries > 1) syscall(SYS_ioctl, descriptor, set_ticks, &expiries);
}

Time time_in(const timeval& time) {
  return to_time({.tv_sec = time.tv_sec, .tv_nsec = time.tv_usec * 1000});
}

timeval to_timeval(const timespec& time) {
  return {.tv_sec = time.tv_sec, .tv_usec = time.tv_nsec / 1000};
}

itimerval replace_alarm(Time delay, Time interval) {
  const itimerspec former = virtual_alarm.setting();
  virtual_alarm.set(delay == 0 ? never : time_after(delay), interval);
  return {to_timeval(former.it_interval), to_timeval(former.it_value)};
}

bool alarm_is_ours() {
  return time_is_virtual() || virtual_alarm.due != never;
}

}  // namespace

Time next_timer() {
  Time next = virtual_alarm.due;
  for (const TimerDescriptor& entry : descriptors) next = std::min<Time>(next, entry.timer.due);
  return next;
}

bool fire_timers() {
  for (TimerDescriptor& entry : descriptors) {
    if (const std::uint64_t count = entry.timer.take_expiries()) make_readable(entry.number, count);
  }
  return virtual_alarm.take_expiries() > 0;
}

bool kernel_alarm_is_set() {
  itimerval left{};
  syscall(SYS_getitimer, ITIMER_REAL, &left);
  return timerisset(&left.it_value);
}

void forget_timer(int descriptor) {
  if (TimerDescriptor* entry = find_descriptor(descriptor)) {
    entry->timer.set(never, 0);
    entry->number = -1;
  }
}

void forget_timers() {
  virtual_alarm.set(never, 0);
  for (TimerDescriptor& entry : descriptors) entry.timer.set(never, 0);
}

REPLACES unsigned alarm(unsigned seconds) noexcept {
  if (!alarm_is_ours()) return NEXT(alarm)(seconds);
  return static_cast<unsigned>(
      (time_in(replace_alarm(seconds * million, 0).it_value) + million - 1) / million);
}

REPLACES int setitimer(int which, const itimerval* setting, itimerval* former) noexcept {
  if (which != ITIMER_REAL || !setting || !alarm_is_ours()) {
    return NEXT(setitimer)(which, setting, former);
  }
  const itimerval old = replace_alarm(time_in(setting->it_value), time_in(setting->it_interval));
  if (former) *former = old;
  return 0;
}

REPLACES int timerfd_create(clockid_t clock, int flags) noexcept {
  const int number = NEXT(timerfd_create)(clock, flags);
  if (number < 0 || !clocks_are_ours()) return number;
  forget_timer(number);
  for (TimerDescriptor& entry : descriptors) {
    int unused = -1;
    if (!entry.number.compare_exchange_strong(unused, number)) continue;
    entry.clock = clock;
    break;
  }
  return number;
}

REPLACES int timerfd_settime(int number, int flags, const itimerspec* setting,
                             itimerspec* former) noexcept {
  TimerDescriptor* entry = find_descriptor(number);
  if (!entry || !setting) return NEXT(timerfd_settime)(number, flags, setting, former);
  const itimerspec disarmed{};
  if (NEXT(timerfd_settime)(number, 0, &disarmed, nullptr) != 0) return -1;
  if (former) *former = entry->timer.setting();
  const Time value = to_time(setting->it_value);
  const Time due = (flags & TFD_TIMER_ABSTIME) != 0
                       ? time_of_reading(entry->clock, setting->it_value)
                       : time_after(value);
  entry->timer.set(value == 0 ? never : due, to_time(setting->it_interval));
  return 0;
}

REPLACES int timerfd_gettime(int number, itimerspec* setting) noexcept {
  const TimerDescriptor* entry = find_descriptor(number);
  if (!entry || !setting) return NEXT(timerfd_gettime)(number, setting);
  *setting = entry->timer.setting();
  return 0;
}

}  // namespace loopscope::probe
