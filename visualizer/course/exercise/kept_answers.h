// The right and wrong answers that an exercise keeps, to prove its checks by.
#pragma once

#include <set>

#include "course/exercise/exercise.h"

namespace loopscope {

struct KeptAnswer {
  bool is_right = false;
  std::string title;
  std::string source;
  std::string fails;  // of a wrong one: words from what it is told was expected
  std::filesystem::path file;
  int line = 1;
  std::optional<std::set<std::int64_t>> passes;  // of a wrong one: just these stages, from 1
};

// Those in answers.md, and in the folders "right" and "wrong". Throws Error.
std::vector<KeptAnswer> kept_answers(const Exercise& exercise,
                                     const std::filesystem::path& sources);

}  // namespace loopscope
