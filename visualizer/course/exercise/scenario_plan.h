// A "## Scenario:" section, from which one or more runs are drawn.
#pragma once

#include "course/exercise/variables.h"
#include "course/text/parts.h"
#include "model/run/run_spec.h"

namespace loopscope {

// Its lines point into the file's text. These throw Mistake.
struct ScenarioPlan {
  std::string title;
  int runs = 1;
  std::uint64_t seed = 0;
  std::vector<std::pair<std::string, Line>> definitions;
  std::vector<Line> script;  // empty: the front matter's
  std::optional<Line> arguments;
  std::optional<Line> longer_sleeps;

  // The next section, which keeps what it does not replace. The part's head is its title.
  [[nodiscard]] ScenarioPlan followed_by(Part part) const;
  // Gives the values for one of the runs, and changes `spec` to be that run.
  Variables draw(int run, RunSpec& spec) const;
  // Has the name of every value that its runs depend on. Others are left over from those above.
  [[nodiscard]] std::set<std::string> names_in_use() const;
};

}  // namespace loopscope
