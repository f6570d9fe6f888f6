#include "runner/system/sandbox.h"

#include "runner/supervisor/sandbox.h"
#include "runner/system/installation.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// A prefix's other folders may hold an instructor's files.
void allow_tools_in(const fs::path& prefix, Command& command) {
  for (const char* name : {"bin", "lib", "lib64", "libexec", "include"})
    command.readable.push_back(prefix / name);
}

void allow_system(Command& command, const fs::path& folder) {
  command.readable = {folder,         library_folder(), "/etc/ld.so.cache", "/etc/localtime",
                      "/dev/urandom", "/dev/zero",      "/proc/self"};
  command.writable = {"/dev/null"};
  for (const char* prefix : {"/", "/usr", "/usr/local"}) allow_tools_in(prefix, command);
}

}  // namespace

std::optional<std::string> obstacle_to_sandbox() {
  if (supervisor::landlock_version() < 1)
    return "this kernel has no Landlock, or it is switched off. Linux has had it since 5.13";
  if (prctl(PR_GET_SECCOMP) < 0) return "this kernel has no seccomp";
  return std::nullopt;
}

void put_compiler_in_sandbox(Command& command, const fs::path& folder,
                             const fs::path& output_folder) {
  allow_system(command, folder);
  command.writable.push_back(output_folder);
  command.environment.emplace_back("CCACHE_DISABLE=1");
  std::error_code missing;
  allow_tools_in(fs::canonical(command.words.front(), missing).parent_path().parent_path(),
                 command);
  // In a build folder these are links, each to somewhere else.
  command.readable.push_back(data_folder() / "reactor");
  for (const fs::path& headers : fs::directory_iterator(include_folder(), missing))
    command.readable.push_back(headers);
}

void put_program_in_sandbox(Command& command, const fs::path& folder) {
  allow_system(command, folder);
  command.readable.emplace_back(command.words.front());
  command.writable.push_back(folder);
  command.environment.push_back("TMPDIR=" + folder.string());
}

}  // namespace loopscope
