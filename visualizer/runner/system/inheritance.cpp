#include "runner/system/inheritance.h"

#include <fcntl.h>

#include <filesystem>

namespace loopscope {
namespace {

// Taken before main, which opens files and changes how signals are handled.
Inheritance at_start{open_descriptors(), supervisor::SignalState::current()};

}  // namespace

const Inheritance& inheritance() {
  return at_start;
}

void give_up_inherited_descriptors() {
  std::erase_if(at_start.descriptors,
                [](int number) { return number > STDERR_FILENO && close(number) == 0; });
}

std::set<int> open_descriptors() {
  std::set<int> numbers{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored))
    numbers.insert(std::stoi(entry.path().filename()));
  // The listing had one of its own.
  std::erase_if(numbers, [](int number) { return fcntl(number, F_GETFD) < 0; });
  return numbers;
}

}  // namespace loopscope
