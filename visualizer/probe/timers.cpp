#include "probe/timers.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <sys/timerfd.h>

#include <algorithm>
#include <optional>

#include "probe/clock.h"
#include "probe/descriptors.h"
#include "probe/survey.h"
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

  // As timerfd_settime and timer_settime take it.
  void set(clockid_t clock, bool absolute, const itimerspec& setting) {
    const Time value = to_time(setting.it_value);
    const Time when = absolute ? time_of_reading(clock, setting.it_value) : time_after(value);
    set(value == 0 ? never : when, to_time(setting.it_interval));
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

// The same for one that sends a signal. These are ours only under the virtual clock.
struct SignalTimer {
  std::optional<timer_t> id;
  clockid_t clock = 0;
  Timer timer;
};

constexpr itimerspec long_ago{.it_value = {.tv_nsec = 1}};

constinit Timer virtual_alarm;
constinit std::array<SignalTimer, 64> signal_timers{};
constinit std::array<TimerDescriptor, 64> descriptors{};

TimerDescriptor* find_descriptor(int number) {
  if (number < 0 || !clocks_are_ours()) return nullptr;
  const auto found = std::ranges::find_if(
      descriptors, [number](const TimerDescriptor& entry) { return entry.number == number; });
  return found == descriptors.end() ? nullptr : &*found;
}

SignalTimer* find_signal_timer(std::optional<timer_t> id) {
  if (!time_is_virtual()) return nullptr;
  const auto found = std::ranges::find(signal_timers, id, &SignalTimer::id);
  return found == signal_timers.end() ? nullptr : &*found;
}

bool is_valid_setting(const itimerspec* setting) {
  return setting && is_valid_time(&setting->it_interval) && is_valid_time(&setting->it_value);
}

void fire(TimerDescriptor& entry) {
  std::uint64_t expiries = entry.timer.take_expiries();
  if (expiries == 0) return;
  const ErrnoKept kept;
  const SignalsBlocked blocked;
  const CancellationPutOff put_off;
  const int descriptor = entry.number;
  std::uint64_t unread = 0;
  if (is_ready(descriptor, Operation::read)) syscall(SYS_read, descriptor, &unread, sizeof unread);
  if (NEXT(timerfd_settime)(descriptor, TFD_TIMER_ABSTIME, &long_ago, nullptr) != 0) return;
  pollfd readable{.fd = descriptor, .events = POLLIN};
  NEXT(poll)(&readable, 1, 1000);
  constexpr auto set_ticks = _IOW('T', 0, std::uint64_t);  // TFD_IOC_SET_TICKS
  expiries += unread;
  if (expiries > 1) syscall(SYS_ioctl, descriptor, set_ticks, &expiries);
}

// The kernel's timer reads as armed until its signal has been sent.
void fire(SignalTimer& entry) {
  if (!entry.id || entry.timer.take_expiries() == 0) return;
  if (NEXT(timer_settime)(*entry.id, TIMER_ABSTIME, &long_ago, nullptr) != 0) return;
  itimerspec left{};
  while (NEXT(timer_gettime)(*entry.id, &left) == 0 && left.it_value.tv_nsec != 0) {
  }
}

// So that the runner looks out for a program that spins until a signal comes.
void show_alarms() {
  const auto is_set = [](const SignalTimer& entry) { return entry.timer.due != never; };
  if (!channel) return;
  channel->lookout.awaits_alarm =
      virtual_alarm.due != never || std::ranges::any_of(signal_timers, is_set);
}

timeval to_timeval(const timespec& time) {
  return {.tv_sec = time.tv_sec, .tv_usec = time.tv_nsec / 1000};
}

itimerval alarm_setting() {
  const itimerspec setting = virtual_alarm.setting();
  return {to_timeval(setting.it_interval), to_timeval(setting.it_value)};
}

itimerval replace_alarm(Time delay, Time interval) {
  const itimerval former = alarm_setting();
  virtual_alarm.set(delay == 0 ? never : time_after(delay), delay == 0 ? 0 : interval);
  show_alarms();
  return former;
}

bool is_valid_part(const timeval& time) {
  return time.tv_sec >= 0 && time.tv_usec >= 0 && time.tv_usec < million;
}

}  // namespace

Time next_timer() {
  Time next = virtual_alarm.due;
  for (const TimerDescriptor& entry : descriptors) next = std::min<Time>(next, entry.timer.due);
  for (const SignalTimer& entry : signal_timers) next = std::min<Time>(next, entry.timer.due);
  return next;
}

bool fire_timers() {
  for (TimerDescriptor& entry : descriptors) fire(entry);
  for (SignalTimer& entry : signal_timers) fire(entry);
  const bool rings = virtual_alarm.take_expiries() > 0;
  show_alarms();
  return rings;
}

bool is_timer(int descriptor) {
  return find_descriptor(descriptor) != nullptr;
}

void fire_if_timer(int descriptor) {
  if (TimerDescriptor* entry = find_descriptor(descriptor)) fire(*entry);
}

void give_timers_to_kernel() {
  const itimerval setting = replace_alarm(0, 0);
  NEXT(setitimer)(ITIMER_REAL, &setting, nullptr);
  for (SignalTimer& entry : signal_timers) {
    const itimerspec left = entry.timer.setting();
    entry.timer.set(never, 0);
    if (entry.id) NEXT(timer_settime)(*entry.id, 0, &left, nullptr);
  }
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
  for (SignalTimer& entry : signal_timers) entry.timer.set(never, 0);
}

// The kernel rounds to the nearest second, but never says 0 of an alarm that is set.
REPLACES unsigned alarm(unsigned seconds) noexcept {
  if (!time_is_virtual()) return NEXT(alarm)(seconds);
  const Time left = to_time(replace_alarm(seconds * million, 0).it_value);
  return left == 0 ? 0 : static_cast<unsigned>(std::max<Time>((left + million / 2) / million, 1));
}

REPLACES useconds_t ualarm(useconds_t delay, useconds_t interval) noexcept {
  if (!time_is_virtual() || delay >= million || interval >= million) {
    return NEXT(ualarm)(delay, interval);
  }
  return static_cast<useconds_t>(to_time(replace_alarm(delay, interval).it_value));
}

REPLACES int setitimer(int which, const itimerval* setting, itimerval* former) noexcept {
  const itimerval off{};
  const itimerval* asked = setting ? setting : &off;
  if (which != ITIMER_REAL || !time_is_virtual() || !is_readable(asked) ||
      !is_valid_part(asked->it_value) || !is_valid_part(asked->it_interval)) {
    return NEXT(setitimer)(which, setting, former);
  }
  const itimerval old = replace_alarm(to_time(asked->it_value), to_time(asked->it_interval));
  if (!former) return 0;
  if (NEXT(getitimer)(which, former) != 0) return -1;
  *former = old;
  return 0;
}

REPLACES int getitimer(int which, itimerval* setting) noexcept {
  const int result = NEXT(getitimer)(which, setting);
  if (result == 0 && which == ITIMER_REAL && time_is_virtual()) *setting = alarm_setting();
  return result;
}

REPLACES int timer_create(clockid_t clock, sigevent* event, timer_t* id) noexcept {
  const int result = NEXT(timer_create)(clock, event, id);
  if (result != 0 || !has_timers(clock) || (event && event->sigev_notify == SIGEV_THREAD)) {
    return result;
  }
  if (SignalTimer* entry = find_signal_timer(std::nullopt)) {
    entry->id = *id;
    entry->clock = clock;
  }
  return 0;
}

REPLACES int timer_delete(timer_t id) noexcept {
  if (SignalTimer* entry = find_signal_timer(id)) {
    entry->id.reset();
    entry->timer.set(never, 0);
    show_alarms();
  }
  return NEXT(timer_delete)(id);
}

REPLACES int timer_settime(timer_t id, int flags, const itimerspec* setting,
                           itimerspec* former) noexcept {
  SignalTimer* entry = find_signal_timer(id);
  if (!entry || !is_valid_setting(setting)) return NEXT(timer_settime)(id, flags, setting, former);
  const itimerspec asked = *setting;
  const itimerspec disarmed{};
  if (NEXT(timer_settime)(id, flags, &disarmed, former) != 0) return -1;
  if (former) *former = entry->timer.setting();
  entry->timer.set(entry->clock, (flags & TIMER_ABSTIME) != 0, asked);
  show_alarms();
  return 0;
}

REPLACES int timer_gettime(timer_t id, itimerspec* setting) noexcept {
  const int result = NEXT(timer_gettime)(id, setting);
  const SignalTimer* entry = find_signal_timer(id);
  if (result == 0 && entry) *setting = entry->timer.setting();
  return result;
}

REPLACES int timerfd_create(clockid_t clock, int flags) noexcept {
  const int number = note_opened(NEXT(timerfd_create)(clock, flags), CALLER, Listing::when_used);
  if (number < 0 || !channel || !clocks_are_ours()) return number;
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
  if (!entry || !is_valid_setting(setting)) {
    return NEXT(timerfd_settime)(number, flags, setting, former);
  }
  const itimerspec asked = *setting;
  const itimerspec disarmed{};
  if (NEXT(timerfd_settime)(number, flags, &disarmed, former) != 0) return -1;
  if (former) *former = entry->timer.setting();
  entry->timer.set(entry->clock, (flags & TFD_TIMER_ABSTIME) != 0, asked);
  fire(*entry);  // if that time has passed
  return 0;
}

REPLACES int timerfd_gettime(int number, itimerspec* setting) noexcept {
  fire_if_timer(number);
  const int result = NEXT(timerfd_gettime)(number, setting);
  const TimerDescriptor* entry = find_descriptor(number);
  if (result == 0 && entry) *setting = entry->timer.setting();
  return result;
}

}  // namespace loopscope::probe
