#pragma once

#include "model/run/run_spec.h"
#include "runner/system/process.h"

namespace loopscope {

// One run of the compiler. The executable lasts as long as this does.
class Compilation {
 public:
  Compilation(const RunSpec& spec, Engine engine);

  // Whether it has succeeded, once it is over. Waits up to `patience` for that.
  std::optional<bool> result(Micros patience);
  [[nodiscard]] const std::string& messages() const { return messages_; }
  [[nodiscard]] const std::filesystem::path& executable() const { return executable_; }

 private:
  std::filesystem::path executable_;
  Descriptor output_;
  std::string messages_;
  std::optional<Process> compiler_;
};

}  // namespace loopscope
