// The strip that announces the program's likely mistakes, one at a time, and gives the account of
// its run.
#pragma once

#include <memory>
#include <span>

#include "explain/diagnosis/diagnosis.h"
#include "ui/scene/scene.h"

namespace loopscope {

class FindingsStrip {
 public:
  // Reads on towards this step, which is the last that may be told of. A long trace takes several
  // calls, unless `at_once`.
  void follow(const Trace& trace, StepIndex last, bool at_once);
  [[nodiscard]] bool behind() const { return behind_; }
  [[nodiscard]] bool empty() const { return known_.empty(); }
  [[nodiscard]] bool has_account() const { return !account_.empty(); }  // once the run has ended

  [[nodiscard]] float height(const Canvas& canvas, float width) const;
  // Returns true if the user asked for a finding's step.
  bool draw(Scene& scene, Rect box);

 private:
  bool draw_heading(Scene& scene, Rect row);
  void draw_pager(Canvas& canvas, Rect& row);
  void draw_account(Scene& scene, Rect box);
  [[nodiscard]] bool shows_account() const { return has_account() && (empty() || account_chosen_); }

  const Trace* trace_ = nullptr;
  std::unique_ptr<Diagnosis> diagnosis_;
  std::span<const Finding> known_;
  Account account_;
  std::size_t chosen_ = 0;
  bool behind_ = false;
  bool folded_ = false;
  bool account_chosen_ = false;  // with no finding beside it, it is one line until then
};

}  // namespace loopscope
