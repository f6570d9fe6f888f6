// Facts about what a program has not let go of.
#pragma once

#include "course/queries/fact.h"

namespace loopscope {

// "blocks held", "bytes held", "objects held", "connections held" or "events pending", if the line
// is one of those.
std::optional<Fact> holdings_fact(Line line);

}  // namespace loopscope
