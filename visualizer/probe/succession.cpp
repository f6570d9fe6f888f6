#include "probe/succession.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>

#include <algorithm>
#include <cstdio>
#include <span>

#include "probe/child.h"
#include "probe/clock.h"
#include "probe/output.h"
#include "probe/own_waits.h"
#include "probe/recorder.h"
#include "probe/survey.h"
#include "probe/system.h"
#include "probe/timers.h"
#include "probe/turns.h"

namespace loopscope::probe {

constinit Channel* runners_channel = nullptr;

namespace {

// A parent that does more than this after the fork is not about to exit.
constexpr std::uint32_t steps_to_exit = 32;
constexpr Time work_to_exit = 20'000;
constexpr Time longest_exit = million;  // of real time, but for pauses

// The fork at which this process's history left the trace's.
struct Branch {
  pid_t parent = 0;
  std::uint32_t number = 0;  // among the forks of recorded processes
  std::uint32_t steps = 0;
};
constinit Branch branch;

// Running, or ended: anything but asleep or stopped. Its stat line reads "PID (NAME) STATE …", and
// NAME may hold anything.
bool is_busy(pid_t process) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "/proc/%d/stat", process);
  const long file = syscall(SYS_openat, AT_FDCWD, text.data(), O_RDONLY | O_CLOEXEC);
  const long size = syscall(SYS_read, file, text.data(), text.size());
  syscall(SYS_close, file);
  const std::string_view line(text.data(), std::max(size, 0L));
  const std::size_t name_end = line.rfind(") ");
  return name_end == std::string_view::npos || line.find_first_of("STt", name_end) != name_end + 2;
}

Time work_of(pid_t process) {
  clockid_t clock = 0;
  return clock_getcpuclockid(process, &clock) == 0 ? system_time(clock) : 0;
}

void let_parent_go_first() {
  const Channel& shared = *runners_channel;
  const Time work_before = work_of(branch.parent);
  Time limit = system_time(CLOCK_MONOTONIC) + longest_exit;
  const auto is_held = [&] {
    if (shared.to_program.sleepers == 0) return false;
    limit = system_time(CLOCK_MONOTONIC) + longest_exit;
    return true;
  };
  const auto may_exit = [&] {
    return (is_held() || is_busy(branch.parent) || is_held()) &&
           work_of(branch.parent) - work_before < work_to_exit &&
           system_time(CLOCK_MONOTONIC) < limit;
  };
  for (Time nap = 50; shared.family.followed == branch.parent && !shared.closed &&
                      shared.family.forks == branch.number &&
                      steps_of(shared.cursor) - branch.steps < steps_to_exit && may_exit();
       nap = std::min<Time>(nap + nap / 4, 5000)) {
    const timespec length = to_timespec(nap);
    syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &length, nullptr);
  }
}

// Only the supervisor's own child will do, since nobody else learns how it ends.
bool claim_place() {
  Family& family = runners_channel->family;
  pid_t nobody = Family::vacant;
  return family.followed == nobody && family.steps_of_engine <= branch.steps &&
         getppid() == family.supervisor &&
         family.followed.compare_exchange_strong(nobody, getpid());
}

void become_followed() {
  in_child = false;
  channel = runners_channel;
  settings = channel->settings;
  publish_clock();
  if (taking_turns()) show_turn();
  forget_parents_descriptors();
}

void list_own_descriptors() {
  list_descriptors_again();
  list_watches_again();
}

// A channel that nobody reads or answers. Its pages cost nothing until they are used.
Channel* make_backlog() {
  void* memory = mmap(nullptr, sizeof(Channel), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  auto* backlog = static_cast<Channel*>(memory);
  backlog->cursor = branch.steps;
  backlog->allowed = backlog->act_from = UINT32_MAX;
  backlog->next_action = backlog->allowed_time = never;
  return backlog;
}

bool could_succeed() {
  return in_child && channel && !channel->closed && thread_count == 1 && !self.publishing;
}

}  // namespace

bool is_followed() {
  return runners_channel && runners_channel->family.followed == getpid();
}

void before_fork() {
  if (in_child) return;
  settle_output();
  branch = {.parent = getpid(), .number = ++channel->family.forks, .steps = steps_taken()};
  channel->family.steps_at_fork = branch.steps;
}

void after_fork_in_child() {
  const ErrnoKept kept;
  const SignalsBlocked blocked;
  const bool had_one_thread = thread_count == 1;
  const bool is_first_generation = !in_child;
  forget_other_threads();
  begin_as_child();
  if (!is_first_generation) {
    if (!had_one_thread) channel = nullptr;
    return forget_timers();
  }

  channel = nullptr;
  const itimerval no_alarm{};
  setitimer(ITIMER_REAL, &no_alarm, nullptr);
  if (settings.managed()) stop_clock();
  let_parent_go_first();
  // Of several children, the last is the one that the parent leaves in its place.
  const bool succeeds = runners_channel->family.forks == branch.number && claim_place();
  const bool leaves_virtual_time = time_is_virtual() && !(succeeds && had_one_thread);
  if (leaves_virtual_time) leave_virtual_time();
  start_clock();
  if (succeeds) {
    become_followed();
    list_own_descriptors();
    return take_step(Step::child_followed, self.top, {.index = leaves_virtual_time});
  }

  settings.live = settings.closed_world = false;
  forget_timers();
  // A lock that another thread held at the fork would never be released to the probe.
  if (had_one_thread) channel = make_backlog();
}

bool try_to_succeed() {
  if (!could_succeed() || !claim_place()) return false;
  const ErrnoKept kept;
  const SignalsBlocked blocked;
  const Channel* const backlog = channel;
  const auto entries = std::span(backlog->ring).first(ticket_of(backlog->cursor));
  become_followed();
  if (backlog->listening_port != 0) {
    channel->listening_host = backlog->listening_host.load();
    channel->listening_port = backlog->listening_port.load();
  }
  republish({.kind = static_cast<std::uint16_t>(Step::child_followed),
             .thread = own_number(),
             .index = settings.virtual_clock,
             .time = entries.empty() ? now() : entries.front().message.time},
            0);
  for (const Entry& entry : entries) republish(entry.message, entry.frame);
  list_own_descriptors();
  return true;
}

bool try_to_succeed_patiently() {
  if (!could_succeed()) return false;
  const ErrnoKept kept;
  let_parent_go_first();
  return try_to_succeed();
}

}  // namespace loopscope::probe
