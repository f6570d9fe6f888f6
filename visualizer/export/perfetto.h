#pragma once

#include <iosfwd>

#include "trace/contents.h"

namespace loopscope {

// Writes a run as Chrome trace events, which Perfetto opens. docs/exporting.md describes them.
void write_perfetto(const Trace& trace, std::ostream& out);

}  // namespace loopscope
