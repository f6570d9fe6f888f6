// Traces of format 1 lack some facts, which release 0.1 worked out from the names and the layout of
// its own engines. Those engines will not change, so the same is done once, as such a trace opens.
#pragma once

#include "trace/contents.h"

namespace loopscope {

void migrate_from_format_1(Trace& trace);

}  // namespace loopscope
