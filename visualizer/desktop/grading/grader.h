#pragma once

#include "desktop/grading/marker.h"
#include "desktop/grading/marks.h"

namespace loopscope {

// Marks submissions, and keeps their traces and feedback. A fault of the machine throws Error.
class Grader {
 public:
  struct Folders {
    std::filesystem::path traces;
    std::filesystem::path feedback;
  };
  Grader(const Exercise& exercise, MarkerOptions options, Folders folders)
      : exercise_(exercise), options_(options), folders_(std::move(folders)) {}

  // Runs the exercise's starter and solution, once. Credit is for going beyond the one, and the
  // other shows that this machine can pass an answer. `grade` does it before it fails anybody.
  void run_controls();
  Marks grade(const Submission& submission);

 private:
  void record(Marks& marks, const Marking& marking, const Submission& submission);

  const Exercise& exercise_;
  MarkerOptions options_;
  Folders folders_;
  std::optional<Verdict> starter_;
};

}  // namespace loopscope
