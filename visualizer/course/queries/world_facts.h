// Facts about descriptors, calls and clients: "unread of fd 7", "result", "wait of `bob`".
#pragma once

#include "course/queries/fact.h"

namespace loopscope {

std::optional<Fact> take_world_fact(Phrase& phrase);

}  // namespace loopscope
