#include "runner/system/process.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "probe/channel.h"
#include "runner/supervisor/report.h"
#include "runner/system/installation.h"

namespace loopscope {
namespace {

const char* mode_of(const Command& command) {
  if (command.confinement == Confinement::limited) return "limited";
  if (command.confinement == Confinement::limited_and_alone) return "alone";
  return command.shares_process_group ? "shared" : "own";
}

// Returns an errno, or 0.
int spawn_supervisor(pid_t& supervisor, const Command& command, int lifeline) {
  std::vector<std::string> words{library_folder() / "loopscope-supervisor",
                                 command.folder_to_remove, mode_of(command)};
  words.insert(words.end(), command.environment.begin(), command.environment.end());
  words.emplace_back("--");
  words.insert(words.end(), command.words.begin(), command.words.end());
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  static_assert(supervisor::lifeline == 3 && probe::channel_descriptor == 4);
  const std::array given{command.input, command.output, command.errors, lifeline, command.channel};
  for (int number = 0; number < std::ssize(given); ++number) {
    if (given[number] >= 0) posix_spawn_file_actions_adddup2(&actions, given[number], number);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions,
                                           probe::channel_descriptor + (command.channel >= 0));

  // A shell starts its background jobs with SIGINT ignored, which the program must not inherit.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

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
  if (started.error == 0) return;
  end();
  errno = started.error;
  fail_to("run " + command.words.front());
}

// If the supervisor is gone without a word it was killed, and the command with it.
std::optional<int> Process::status() {
  supervisor::Report ended{.status = SIGKILL};
  if (!status_ && (recv(lifeline_.get(), &ended, sizeof ended, MSG_DONTWAIT) >= 0 ||
                   (errno != EAGAIN && errno != EINTR))) {
    status_ = ended.status;
  }
  return status_;
}

// Only the supervisor knows that the command's pid is still the command's.
void Process::signal(int number) const {
  send(lifeline_.get(), &number, sizeof number, MSG_NOSIGNAL | MSG_DONTWAIT);
}

void Process::end() {
  if (supervisor_ == 0) return;
  shutdown(lifeline_.get(), SHUT_WR);
  while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
  }
  supervisor_ = 0;
}

}  // namespace loopscope
