#pragma once

#include <vector>

#include "trace/contents.h"

namespace loopscope {

// The frames of a step, outermost first.
std::vector<PlaceId> call_stack(const Trace& trace, const Record& record);

std::size_t stack_depth(const Trace& trace, const Record& record);
// Whether some of the program's frames may be missing from it.
bool stack_is_partial(const Trace& trace, const Record& record);

struct SourceLine {
  FileId file = FileId::none;
  int line = 0;
  int more_lines = 0;  // if the statement is longer

  bool operator==(const SourceLine&) const = default;
};

// The lines to light for a frame.
SourceLine statement_of(const Place& place);

// Why the engine takes this step, and whether it is the loop's doing or in a call of the program's.
Cause cause_of(const Trace& trace, const Record& record);
bool is_by_loop(const Trace& trace, const Record& record);

// The program's own line that led to a step: its innermost call, or the callback being entered.
std::optional<SourceLine> program_line(const Trace& trace, const Record& record);

}  // namespace loopscope
