// Puts one answer through an exercise's scenarios. The window, `grade` and `check` all mark this
// way.
#pragma once

#include "course/exercise/verdict.h"
#include "desktop/grading/answer_files.h"
#include "runner/system/scratch_folder.h"
#include "runner/trial.h"

namespace loopscope {

struct MarkerOptions {
  Micros time_limit = usual_time_limit;
  bool in_sandbox = false;
  bool stops_at_fault = false;  // it leaves out the scenarios after one that fails
};

// Throws Unreadable if there is no answer to run, and another Error if the machine fails.
class Marker {
 public:
  // The exercise outlives this.
  Marker(const Exercise& exercise, const std::vector<HandedIn>& items, MarkerOptions options);

  // The marking, once, when it is over. Works towards that for about this long.
  std::optional<Marking> advance(Micros patience);
  Marking finish();
  [[nodiscard]] const std::vector<std::string>& notes() const { return files_.notes; }

 private:
  [[nodiscard]] RunSpec run_of(std::size_t scenario) const;

  const Exercise& exercise_;
  MarkerOptions options_;
  ScratchFolder folder_;
  AnswerFiles files_;
  bool with_helpers_ = false;
  RunSpec run_;  // the one in progress
  std::optional<Trial> trial_;
  Marking marking_;
};

// Of a file with this text.
Marking mark_source(const Exercise& exercise, const std::string& source, MarkerOptions options);

}  // namespace loopscope
