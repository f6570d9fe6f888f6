#pragma once

#include <iosfwd>

#include "trace/contents.h"

namespace loopscope {

// How every such file begins.
inline constexpr std::string_view perfetto_start =
    "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
    R"({"ph":"M","name":"process_name","args":{"name":)";

// Writes a run as Chrome trace events, which Perfetto opens. docs/exporting.md describes them.
void write_perfetto(const Trace& trace, std::ostream& out);

}  // namespace loopscope
