// Keeps progress in the browser's storage, where several tabs may share it.
#pragma once

#include <utility>

#include "course/playback/progress.h"

namespace loopscope {

// As with ProgressFile, trouble becomes a message, and progress goes on in memory.
class StoredProgress {
 public:
  StoredProgress();

  void save();
  bool retry();
  std::optional<std::string> take_message() { return std::exchange(message_, {}); }

  Progress progress;

 private:
  std::string read_saved();
  void report(const Error& failure);

  Progress saved_;
  Progress attempted_;
  std::optional<std::string> message_;
  bool has_failed_ = false;
};

}  // namespace loopscope
