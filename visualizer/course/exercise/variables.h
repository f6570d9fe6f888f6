// The values that a scenario names, and the {sums} of them in its script and in the checks.
#pragma once

#include <map>
#include <set>

#include "course/problems/seeded_random.h"
#include "course/text/phrase.h"

namespace loopscope {

// These throw Mistake.
class Variables {
 public:
  // `value` is a sum, "text", `from A to B` or `one of "A", "B"`.
  void define(const std::string& name, Line value, SeededRandom& random);
  // Braces that mention no variable stay as they are.
  [[nodiscard]] std::string expand(Line line) const;
  // "stop = 4.37 s", for each time or number that was left to chance and is one of these.
  [[nodiscard]] std::vector<std::string> drawn(const std::set<std::string>& names) const;

 private:
  struct Amount {
    std::int64_t size = 0;
    bool is_time = false;

    [[nodiscard]] std::string text() const;
  };

  Amount expect_term(Phrase& phrase) const;
  Amount expect_sum(Phrase& phrase) const;
  [[nodiscard]] std::string series(Phrase& phrase) const;
  [[nodiscard]] std::optional<std::string> evaluate(Line line) const;

  std::map<std::string, Amount> amounts_;
  std::map<std::string, std::string> texts_;  // in quotes
  std::vector<std::string> drawn_;            // their names
};

}  // namespace loopscope
