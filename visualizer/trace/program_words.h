// What the program and the world around it do, in words.
#pragma once

#include <string>
#include <string_view>

#include "trace/contents.h"

namespace loopscope {

// The start of any bytes, in quotes, on one line and as valid UTF-8.
std::string quoted_text(std::string_view bytes, std::size_t most = 72);

// A sentence that says how the run ended.
std::string ending_text(const Ending& ending);
// The part of that sentence that says why loopscope stopped it.
std::string reason_text(const Ending& ending);
// A sentence that says what the trace lacks.
std::string_view gap_text(Gap gap);
// A sentence for each reason why the trace is not of a whole run that ends with the program's exit.
std::vector<std::string> missed_parts(const Trace& trace);
// The exit status as a shell gives it.
int exit_status(const Ending& ending);

// A few words for an outside action, or for what a client saw.
std::string outside_text(const Trace& trace, const Record& record);

}  // namespace loopscope
