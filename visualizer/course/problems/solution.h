// A problem's answer, as read from its run.
#pragma once

#include "course/problems/problem.h"
#include "course/queries/claim.h"

namespace loopscope {

struct Solution {
  struct Part {
    Reading value;
    StepIndex step = 0;
  };
  struct Remark {
    std::string text;
    StepIndex step = 0;
  };
  // A heap's slots, the calls in order, one time, the flags after each marked call, or some counts
  // of bytes.
  std::vector<Part> parts;
  std::vector<Remark> working;  // how the run gets there
  StepIndex deciding_step = 0;

  [[nodiscard]] std::vector<std::string> answer() const;  // as it is shown
  // The first part that the response has wrong or lacks; one past the last if it has too many.
  [[nodiscard]] std::optional<std::size_t> first_mistake(
      const std::vector<Reading>& response) const;
};

// The run must have ended. Throws Error if the program did not run properly.
Solution solve(const Problem& problem, const Trace& trace);

// "A, C, B", or "(1) INIT, (2) INIT|ACTIVE".
std::string answer_text(const Problem& problem, const std::vector<std::string>& parts);

}  // namespace loopscope
