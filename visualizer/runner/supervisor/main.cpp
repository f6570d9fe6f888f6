// Runs one command for loopscope and outlives it: however loopscope ends, even by SIGKILL, the
// command and all its descendants are ended and the temporary folder is removed.
//
//   loopscope-supervisor FOLDER shared|own|limited|alone LIFELINE IGNORED BLOCKED
//       [:rPATH|:wPATH]... [NAME=VALUE]... -- COMMAND...
//
// FOLDER may be empty. LIFELINE is a descriptor, and the next two are the command's SignalState.
// Each mode adds to the one before: "own" gives the command a process group of
// its own, "limited" limits its memory and files, and "alone" keeps it from forking. Any PATH
// puts it in a sandbox, in which it can read or write just those.
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>

#include "runner/supervisor/limits.h"
#include "runner/supervisor/report.h"
#include "runner/supervisor/sandbox.h"
#include "runner/supervisor/signal_state.h"

namespace {

using loopscope::supervisor::Order;
using loopscope::supervisor::Report;
using loopscope::supervisor::SignalState;

int lifeline = -1;

void tell(Report report) {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  report.time = std::chrono::duration_cast<std::chrono::microseconds>(now).count();
  send(lifeline, &report, sizeof report, MSG_NOSIGNAL);
}

[[noreturn]] void become(char** words, std::string_view mode, SignalState signals, int failure) {
  if (mode != "shared") setsid();
  if (mode == "limited" || mode == "alone") loopscope::supervisor::limit_resources();
  if (mode == "alone") loopscope::supervisor::forbid_forking();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  signals.install();
  char** const paths = words;
  while (*words && **words == ':') ++words;
  const bool may_start =
      words == paths || loopscope::supervisor::enter_sandbox({paths, words}, mode == "alone");
  for (; *words && std::string_view(*words) != "--"; ++words) putenv(*words);
  if (may_start && *words && words[1]) execvp(words[1], words + 1);
  const int error = errno;
  _exit(write(failure, &error, sizeof error) < 0 ? 126 : 127);
}

Report start(char** words, std::string_view mode, SignalState signals) {
  std::array<int, 2> failure{};
  if (pipe2(failure.data(), O_CLOEXEC) != 0) return {.error = errno};
  Report report{.pid = fork()};
  if (report.pid < 0) return {.error = errno};
  if (report.pid == 0) become(words, mode, signals, failure[1]);
  close(failure[1]);
  if (read(failure[0], &report.error, sizeof report.error) < 0) report.error = errno;
  return report;
}

// A pid stays a child's own until that child is reaped.
void obey(const Order& order) {
  siginfo_t ignored{};
  if (order.pid > 0 && waitid(P_PID, order.pid, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0)
    kill(order.pid, order.signal);
}

void reap_children() {
  int status = 0;
  pid_t ended = 0;
  while ((ended = waitpid(-1, &status, WNOHANG)) > 0) tell({.pid = ended, .status = status});
  if (ended < 0) tell({.pid = 0});
}

void wait_for_cue() {
  sigset_t children;
  sigemptyset(&children);
  sigaddset(&children, SIGCHLD);
  std::array<pollfd, 2> sources{{{lifeline, POLLIN}, {signalfd(-1, &children, 0), POLLIN}}};
  while (poll(sources.data(), sources.size(), -1) >= 0 || errno == EINTR) {
    if (Order order; sources[0].revents != 0) {
      if (read(lifeline, &order, sizeof order) <= 0) return;
      obey(order);
    }
    signalfd_siginfo ignored{};
    if (sources[1].revents != 0 && read(sources[1].fd, &ignored, sizeof ignored) > 0)
      reap_children();
  }
}

// A process's stat line reads "PID (NAME) STATE PARENT …", and NAME may hold anything.
void kill_children() {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const pid_t pid = std::atoi(entry.path().filename().c_str());
    std::string line;
    if (pid <= 0 || !std::getline(std::ifstream(entry.path() / "stat"), line, '\0')) continue;
    const std::size_t parent = line.rfind(')') + std::string_view(") S ").size();
    if (parent < line.size() && std::atoi(&line[parent]) == getpid()) kill(pid, SIGKILL);
  }
}

// The children of those that die become ours, and are next.
void end_descendants() {
  for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    kill_children();
    usleep(500);
  }
}

}  // namespace

int main(int count, char** words) {
  if (count < 8) return 2;
  lifeline = std::stoi(words[3]);
  if (fcntl(lifeline, F_SETFD, FD_CLOEXEC) != 0) return 2;
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  const Report started = start(words + 6, words[2], {std::stoull(words[4]), std::stoull(words[5])});
  setpgid(0, 0);  // out of reach of a signal to loopscope's group
  close_range(0, lifeline - 1, 0);
  close_range(lifeline + 1, ~0U, 0);
  tell(started);

  wait_for_cue();
  end_descendants();
  std::error_code ignored;
  if (*words[1] != '\0') std::filesystem::remove_all(words[1], ignored);
}
