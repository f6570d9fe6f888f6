// Where a student makes up the answer to a problem.
#pragma once

#include "course/problems/solution.h"
#include "ui/kit/frame.h"

namespace loopscope {

class AnswerPad {
 public:
  explicit AnswerPad(const Problem& problem);

  // Cuts itself from the top of `rest`. Once `right` is given, it shows that and cannot be changed.
  // Returns true if Enter was pressed in its text field.
  bool draw(Frame& frame, Rect& rest, const Problem& problem, const Solution* right);

  // In the form of a solution's parts. Empty until there is something to check.
  [[nodiscard]] std::vector<Reading> response(const Problem& problem) const;

 private:
  void draw_choices(Frame& frame, Rect& rest, const Problem& problem);
  void draw_flags(Canvas& canvas, Rect& rest, const Solution* right);
  bool draw_field(Canvas& canvas, Rect& rest, const Problem& problem);

  std::vector<std::string> names_;
  std::vector<int> flags_;
  std::string typed_;
  bool fresh_ = true;
};

}  // namespace loopscope
