#include "runner/sleep_watch.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <optional>

#include "probe/signal_set.h"

namespace loopscope {
namespace {

// After this long, a thread that keeps running is taken to be spinning until its alarm rings.
constexpr Micros spinning_for_alarm = std::chrono::seconds(2);

struct ThreadStatus {
  char state = 0;
  int process = 0;
  probe::SignalSet blocked = 0;
  probe::SignalSet caught = 0;
};

ThreadStatus status_of_thread(int thread) {
  ThreadStatus status;
  std::ifstream in(fmt::format("/proc/{0}/task/{0}/status", thread));
  for (std::string key; in >> key; in.ignore(INT_MAX, '\n')) {
    if (key == "State:") in >> status.state;
    if (key == "Tgid:") in >> std::dec >> status.process;
    if (key == "SigBlk:") in >> std::hex >> status.blocked;
    if (key == "SigCgt:") in >> std::hex >> status.caught;
  }
  return status;
}

// Nothing while the thread runs.
std::optional<probe::SystemCall> call_of_thread(int thread) {
  probe::SystemCall call;
  std::ifstream in(fmt::format("/proc/{0}/task/{0}/syscall", thread));
  in >> call.number >> std::hex;
  for (std::uint64_t& argument : call.arguments) in >> argument;
  in >> call.stack >> call.next_instruction;
  return in ? std::optional(call) : std::nullopt;
}

// Then it waits only for the runner to read, which takes none of the program's time.
bool is_printing(const probe::Channel& channel, int thread, const probe::SystemCall& call) {
  const bool names_it_first = call.number == SYS_write || call.number == SYS_writev ||
                              call.number == SYS_pwritev2 || call.number == SYS_sendfile ||
                              call.number == SYS_vmsplice;
  if (!names_it_first && call.number != SYS_splice) return false;
  const auto descriptor = static_cast<int>(call.arguments[names_it_first ? 0 : 2]);
  struct stat file{};
  return stat(fmt::format("/proc/{}/fd/{}", thread, descriptor).c_str(), &file) != 0 ||
         std::ranges::any_of(channel.output, [&](const probe::OutputPipe& pipe) {
           return pipe.inode == file.st_ino;
         });
}

}  // namespace

bool nudge_sleeper(probe::Channel& channel, Micros silence) {
  probe::Lookout& lookout = channel.lookout;
  const int thread = lookout.thread;
  if (thread <= 0 || lookout.nudged || channel.threads_waiting > 0) return false;
  const std::optional<probe::SystemCall> call = call_of_thread(thread);
  if (call ? is_printing(channel, thread, *call)
           : !lookout.awaits_alarm || silence < spinning_for_alarm) {
    return false;
  }
  // The probe blocks the signal in its own waits. After an exec there may be no handler.
  const ThreadStatus status = status_of_thread(thread);
  if (status.state != (call ? 'S' : 'R') ||
      probe::has_signal(status.blocked, probe::nudge_signal) ||
      !probe::has_signal(status.caught, probe::nudge_signal)) {
    return false;
  }
  lookout.call = call.value_or(probe::SystemCall{});
  lookout.nudged = true;
  tgkill(status.process, thread, probe::nudge_signal);
  return true;
}

}  // namespace loopscope
