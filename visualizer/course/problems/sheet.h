// A sheet of problems and its key, as Markdown.
#pragma once

#include "course/problems/solution.h"

namespace loopscope {

inline constexpr int most_problems = 100;

struct SheetPlan {
  std::uint64_t seed = 0;
  int count = 5;
  std::vector<ProblemKind> kinds;        // taken in turn; none: the first five
  std::optional<Difficulty> difficulty;  // none: from easy to hard
  Engine engine = Engine::classic;
};

std::vector<Problem> problems_of(const SheetPlan& plan);

// Nothing in it tells the seed.
std::string sheet_text(const std::vector<Problem>& problems);

// `traces` is the folder that holds a trace for each problem, named by `trace_name`.
std::string key_text(const SheetPlan& plan, const std::vector<Problem>& problems,
                     const std::vector<Solution>& solutions, const std::string& traces);
std::string trace_name(std::size_t index);

}  // namespace loopscope
