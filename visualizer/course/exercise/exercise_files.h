// What each file in an exercise's folder is for.
#pragma once

#include "course/exercise/exercise.h"

namespace loopscope {

struct ExerciseFiles {
  // An answer is built and run beside these. None is secret.
  std::vector<std::filesystem::path> support;
  std::vector<std::filesystem::path> unused;
};

ExerciseFiles files_of(const Exercise& exercise);
// The support files that this text includes.
std::vector<std::filesystem::path> headers_in(std::string_view starter, const Exercise& exercise);

// Whether an unused file is probably the private checks, under a wrong name.
bool resembles_checks(const std::filesystem::path& file);
std::string unused_file_text(const Exercise& exercise, const std::filesystem::path& file);

}  // namespace loopscope
