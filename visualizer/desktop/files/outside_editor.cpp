#include "desktop/files/outside_editor.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "trace/error.h"

namespace loopscope {

std::string OutsideEditor::refusal(std::string_view cause) const {
  return fmt::format("{}. Open {} in any editor: saving it there runs it too.", cause,
                     absolute(file_).string());
}

void OutsideEditor::open() {
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr)
    throw Error(refusal("There is no desktop where loopscope runs"));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  std::string program = "xdg-open";
  std::string path = absolute(file_);
  const std::array<char*, 3> words{program.data(), path.data(), nullptr};
  pid_t pid = 0;
  const int failure = posix_spawnp(&pid, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw Error(refusal("xdg-open, of the package xdg-utils, cannot be started"));
  openers_.push_back(pid);
}

std::optional<std::string> OutsideEditor::problem() {
  bool failed = false;
  std::erase_if(openers_, [&](int pid) {
    int status = 0;
    const bool ended = waitpid(pid, &status, WNOHANG) != 0;
    failed = failed || status != 0;
    return ended;
  });
  return failed ? std::optional(refusal("The desktop did not open the file")) : std::nullopt;
}

}  // namespace loopscope
