// The change that a "Change it" page asks for, written as a block of ```diff FILE.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/text/prose.h"

namespace loopscope {

struct SourceChange {
  struct Row {
    char sign = ' ';  // '-' goes, '+' comes, and ' ' only says where
    std::string text;
    int line = 0;  // of the lesson
  };
  using Hunk = std::vector<Row>;

  struct Result {
    std::string text;
    std::size_t first_line = 0;  // from 0: the first that goes, or else the one above the new ones
  };

  std::string file;
  std::vector<Hunk> hunks;
  int line = 0;

  // Indentation and blank lines need not match. Throws Mistake unless each hunk has just one place.
  [[nodiscard]] Result applied_to(std::string_view source) const;
};

bool is_source_change(const Block& block);
// Throws Mistake.
std::optional<SourceChange> source_change_in(const Prose& prose);

}  // namespace loopscope
