#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/supervisor/report.h"
#include "runner/system/descriptor.h"

namespace loopscope {

// Limits keep a faulty command from exhausting the machine. They are no defence against malice.
enum class Confinement : std::uint8_t { none, limited, limited_and_alone };

struct Command {
  std::vector<std::string> words;
  std::vector<std::string> environment;  // NAME=VALUE, added to loopscope's own
  // Where these are negative, stdin is loopscope's own and there is no channel.
  int input = -1;
  int output = -1;
  int errors = -1;
  int channel = -1;  // keeps its number
  // Otherwise it has no other descriptors, and no signal is ignored or blocked. See Inheritance.
  bool inherits = false;
  // Only so can it read from loopscope's terminal, whose Ctrl-C then reaches it directly.
  bool shares_process_group = false;
  std::filesystem::path folder_to_remove;  // when the Process is destroyed
  Confinement confinement = Confinement::none;
  // If there are any, it can use no other files, and no network. See sandbox.h.
  std::vector<std::filesystem::path> readable;  // the first is its working folder
  std::vector<std::filesystem::path> writable;
};

// A running command. When this is destroyed, or loopscope dies, it ends with all its descendants.
class Process {
 public:
  // Throws Error if it cannot be started.
  explicit Process(const Command& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { end(); }

  // As waitpid gives it, once the command has ended.
  std::optional<int> status();
  // In place of `status`, for a caller that also cares about the command's descendants.
  std::optional<supervisor::Report> next_report();

  [[nodiscard]] int pid() const { return pid_; }
  // The command's parent, and that of each descendant whose own parent has ended.
  [[nodiscard]] int supervisor() const { return supervisor_; }
  // To one of the supervisor's children.
  void signal(int pid, int number) const;
  // Returns once nothing of it is left.
  void end();

 private:
  int supervisor_ = 0;
  int pid_ = 0;
  Descriptor lifeline_;
  std::optional<int> status_;
};

}  // namespace loopscope
