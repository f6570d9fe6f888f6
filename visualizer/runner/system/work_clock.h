#pragma once

#include <chrono>

#include "trace/ids.h"

namespace loopscope {

// The time that a command has used: its CPU time, and the time for which it was seen to sleep and
// do nothing. A busy machine, a slow disk or a suspended loopscope adds nothing to it.
class WorkClock {
 public:
  // Call it often. `supervisor` is the parent of the command.
  Micros read(int supervisor);
  // The command has said something, so any sleep was a wait for loopscope.
  void note_news() { has_news_ = true; }
  // The part of the time that has come since then.
  [[nodiscard]] Micros since_news() const { return has_news_ ? Micros{} : used_ - at_news_; }

 private:
  std::chrono::steady_clock::time_point sampled_ = std::chrono::steady_clock::now();
  Micros cpu_{};  // at that moment
  Micros used_{};
  Micros at_news_{};
  bool has_news_ = false;
};

}  // namespace loopscope
