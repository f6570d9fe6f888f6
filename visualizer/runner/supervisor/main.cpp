// Runs one command for loopscope and outlives it: however loopscope ends, even by SIGKILL, the
// command and all its descendants are ended and the temporary folder is removed.
//
//   loopscope-supervisor FOLDER shared|own|limited|alone [NAME=VALUE]... -- COMMAND...
//
// FOLDER may be empty. Each mode adds to the one before: "own" gives the command a process group of
// its own, "limited" limits its memory and files, and "alone" keeps it from forking.
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>

#include "runner/supervisor/limits.h"
#include "runner/supervisor/report.h"

namespace {

using loopscope::supervisor::lifeline;
using loopscope::supervisor::Report;

void tell(const Report& report) {
  send(lifeline, &report, sizeof report, MSG_NOSIGNAL);
}

[[noreturn]] void become(char** words, std::string_view mode, int failure) {
  if (mode != "shared") setsid();
  if (mode == "limited" || mode == "alone") loopscope::supervisor::limit_resources();
  if (mode == "alone") loopscope::supervisor::forbid_forking();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  for (; *words && std::string_view(*words) != "--"; ++words) putenv(*words);
  if (*words && words[1]) execvp(words[1], words + 1);
  const int error = errno;
  _exit(write(failure, &error, sizeof error) < 0 ? 126 : 127);
}

Report start(char** words, std::string_view mode) {
  std::array<int, 2> failure{};
  if (pipe2(failure.data(), O_CLOEXEC) != 0) return {.error = errno};
  Report report{.pid = fork()};
  if (report.pid < 0) return {.error = errno};
  if (report.pid == 0) become(words, mode, failure[1]);
  close(failure[1]);
  if (read(failure[0], &report.error, sizeof report.error) < 0) report.error = errno;
  return report;
}

void wait_for_cue(pid_t command) {
  sigset_t children;
  sigemptyset(&children);
  sigaddset(&children, SIGCHLD);
  std::array<pollfd, 2> sources{{{lifeline, POLLIN}, {signalfd(-1, &children, 0), POLLIN}}};
  while (poll(sources.data(), sources.size(), -1) >= 0 || errno == EINTR) {
    int wanted = 0;
    if (sources[0].revents != 0) {
      if (read(lifeline, &wanted, sizeof wanted) <= 0) return;
      if (command > 0) kill(command, wanted);
    }
    signalfd_siginfo ignored{};
    if (sources[1].revents == 0 || read(sources[1].fd, &ignored, sizeof ignored) < 0) continue;
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended != command) continue;
      tell({.pid = command, .status = status});
      command = 0;
    }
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
  if (count < 5 || fcntl(lifeline, F_SETFD, FD_CLOEXEC) != 0) return 2;
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  const Report started = start(words + 3, words[2]);
  setpgid(0, 0);  // out of reach of a signal to loopscope's group
  close_range(0, lifeline - 1, 0);
  close_range(lifeline + 1, ~0U, 0);
  tell(started);

  wait_for_cue(started.pid);
  end_descendants();
  std::error_code ignored;
  if (*words[1] != '\0') std::filesystem::remove_all(words[1], ignored);
}
