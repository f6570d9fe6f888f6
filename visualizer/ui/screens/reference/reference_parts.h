// The three parts of the reference, as buttons and tabs name them.
#pragma once

#include <array>

#include "course/text/prose.h"

namespace loopscope {

struct Shelf {
  ProseLink::Kind kind;
  std::string_view title;
};

inline constexpr std::array<Shelf, 3> shelves{{{ProseLink::Kind::index, "Index"},
                                               {ProseLink::Kind::glossary, "Glossary"},
                                               {ProseLink::Kind::misconception, "Misconceptions"}}};

}  // namespace loopscope
