#include "runner/system/process.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "runner/system/inheritance.h"
#include "runner/system/installation.h"

namespace loopscope {
namespace {

const char* mode_of(const Command& command) {
  if (command.confinement == Confinement::limited) return "limited";
  if (command.confinement == Confinement::limited_and_alone) return "alone";
  return command.shares_process_group ? "shared" : "own";
}

void arrange_descriptors(posix_spawn_file_actions_t& actions, const Command& command,
                         int lifeline) {
  const std::array given{command.input, command.output, command.errors};
  std::set<int> kept{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  if (command.inherits) kept = inheritance().descriptors;
  for (int number = 0; number < std::ssize(given); ++number) {
    if (given[number] >= 0) posix_spawn_file_actions_adddup2(&actions, given[number], number);
  }
  if (command.input >= 0) kept.insert(STDIN_FILENO);
  // Copying a descriptor onto itself keeps it open across exec.
  for (const int number : {lifeline, command.channel}) {
    if (number >= 0) posix_spawn_file_actions_adddup2(&actions, number, number);
    kept.insert(number);
  }
  std::set<int> open = open_descriptors();
  open.insert({STDOUT_FILENO, STDERR_FILENO});
  for (const int number : open) {
    if (!kept.contains(number)) posix_spawn_file_actions_addclose(&actions, number);
  }
}

// Returns an errno, or 0.
int spawn_supervisor(pid_t& supervisor, const Command& command, int lifeline) {
  const auto signals = command.inherits ? inheritance().signals : supervisor::SignalState{};
  std::vector<std::string> words{library_folder() / "loopscope-supervisor",
                                 command.folder_to_remove,
                                 mode_of(command),
                                 std::to_string(lifeline),
                                 std::to_string(signals.ignored),
                                 std::to_string(signals.blocked)};
  for (const auto& path : command.readable) words.push_back(":r" + path.string());
  for (const auto& path : command.writable) words.push_back(":w" + path.string());
  words.insert(words.end(), command.environment.begin(), command.environment.end());
  words.emplace_back("--");
  words.insert(words.end(), command.words.begin(), command.words.end());
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  arrange_descriptors(actions, command, lifeline);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigmask(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  const int error =
      posix_spawn(&supervisor, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Process::Process(const Command& command) {
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
  lifeline_ = Descriptor(ends[0], "make a socket pair");
  if (const int error =
          spawn_supervisor(supervisor_, command, Descriptor(ends[1], "make a socket pair").get())) {
    supervisor_ = 0;
    std::error_code ignored;
    std::filesystem::remove_all(command.folder_to_remove, ignored);
    errno = error;
    fail_to(fmt::format("start {}/loopscope-supervisor", library_folder().string()));
  }
  supervisor::Report started{.error = ECHILD};
  while (recv(lifeline_.get(), &started, sizeof started, 0) < 0 && errno == EINTR) {
  }
  pid_ = started.pid;
  if (started.error == 0) return;
  end();
  errno = started.error;
  fail_to("run " + command.words.front());
}

std::optional<int> Process::status() {
  while (const auto report = status_ ? std::nullopt : next_report()) {
    if (report->pid == pid_ || report->pid == 0) status_ = report->status;
  }
  return status_;
}

// If the supervisor is gone without a word it was killed, and the command with it.
std::optional<supervisor::Report> Process::next_report() {
  supervisor::Report report{.status = SIGKILL};
  if (recv(lifeline_.get(), &report, sizeof report, MSG_DONTWAIT) < 0 &&
      (errno == EAGAIN || errno == EINTR)) {
    return std::nullopt;
  }
  return report;
}

void Process::signal(int pid, int number) const {
  const supervisor::Order order{pid, number};
  send(lifeline_.get(), &order, sizeof order, MSG_NOSIGNAL | MSG_DONTWAIT);
}

void Process::end() {
  if (supervisor_ == 0) return;
  shutdown(lifeline_.get(), SHUT_RDWR);
  while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
  }
  supervisor_ = 0;
}

}  // namespace loopscope
