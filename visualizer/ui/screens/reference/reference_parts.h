// The three parts of the reference, as buttons and tabs name them.
#pragma once

#include <array>

#include "course/text/prose.h"

namespace loopscope {

struct ReferencePart {
  ProseLink::Kind kind;
  std::string_view title;
};

inline constexpr std::array<ReferencePart, 3> reference_parts{
    {{ProseLink::Kind::index, "Index"},
     {ProseLink::Kind::glossary, "Glossary"},
     {ProseLink::Kind::misconception, "Misconceptions"}}};

}  // namespace loopscope
