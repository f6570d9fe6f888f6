#pragma once

#include <vector>

#include "trace/contents.h"

namespace loopscope {

// The frames of a step, outermost first.
std::vector<PlaceId> call_stack(const Trace& trace, const Record& record);

std::size_t stack_depth(const Trace& trace, const Record& record);

struct SourceLine {
  FileId file = FileId::none;
  int line = 0;

  bool operator==(const SourceLine&) const = default;
};

// The program's own line that led to a step: its innermost call, or the callback being entered.
std::optional<SourceLine> program_line(const Trace& trace, const Record& record);

}  // namespace loopscope
