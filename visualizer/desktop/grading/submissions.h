// Finds each student's work in what a learning platform delivers.
#pragma once

#include "course/exercise/exercise.h"

namespace loopscope {

struct HandedIn {
  std::filesystem::path path;  // a file, a folder or a zip
  std::filesystem::path name;  // as the student called it
};

struct Submission {
  std::string student;
  std::string file;  // to show
  std::vector<HandedIn> items;
};

// Each of several arguments is one student's. A lone folder or zip is a class, unless one answer
// lies at its top, or `is_one_student`. A class's zip is unpacked in `scratch`. Throws Error.
std::vector<Submission> find_submissions(const Exercise& exercise,
                                         const std::vector<std::string>& arguments,
                                         bool is_one_student, const std::filesystem::path& scratch);

// In order, without links and without what systems leave there by themselves.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

}  // namespace loopscope
