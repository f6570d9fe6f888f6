// A likely mistake of the program's, or a symptom whose cause is not known.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "trace/call_stack.h"

namespace loopscope {

enum class Pitfall : std::uint8_t {
#define PITFALL(name, kind, reach, title) name,
#include "explain/diagnosis/pitfalls.def"
#undef PITFALL
};

// How much of what goes wrong later may follow from a finding.
enum class Reach : std::uint8_t {
  local,     // only what befalls its event
  stops,     // also that the program never finishes
  corrupts,  // anything, a crash included
};

Reach reach_of(Pitfall pitfall);
std::string_view kind_text(Pitfall pitfall);   // "eof-spin", which scripts rely on
std::string_view title_text(Pitfall pitfall);  // "Spinning at end of file"

struct Finding {
  Pitfall pitfall{};
  StepIndex step = 0;  // the one that shows it
  EventId event = EventId::none;
  std::optional<SourceLine> line;  // of the program, if its source is known
  std::string text;
  std::string fix;
  StepIndex certain_at = 0;  // it tells of no step after this one
  std::string event_name;    // as the text has it
};

// "server.c:42", or empty.
std::string line_text(const Trace& trace, const std::optional<SourceLine>& line);

}  // namespace loopscope
