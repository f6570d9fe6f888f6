#pragma once

#include <deque>
#include <memory>

#include "runner/compile/compilation.h"

namespace loopscope {

// Builds a program in the first way that the compiler accepts: for the classic engine, or else for
// the modern one. Most programs take one run of the compiler. The executable lasts as long as this.
class Build {
 public:
  explicit Build(RunSpec spec);

  // Whether it has succeeded, once it is over. Waits up to `patience` for that.
  std::optional<bool> result(Micros patience);
  // Until it is over: the compiler that is at work.
  [[nodiscard]] const Process& compiler() const { return running_->compiler(); }
  // Once it is over: the run that succeeded, or else the one that came closest.
  [[nodiscard]] Compilation& outcome() { return *best_; }
  // After a failure: a sentence that names what no change to one line would mend, or nothing.
  [[nodiscard]] std::string cause() const;

 private:
  void start_next();
  bool finds_more_utf16();
  bool succeed();
  void keep_if_closer();

  RunSpec spec_;
  std::deque<Recipe> recipes_;  // the first is being tried
  std::set<std::filesystem::path> utf16_files_;
  std::unique_ptr<Compilation> running_;
  std::unique_ptr<Compilation> best_;
  bool built_ = false;
};

}  // namespace loopscope
