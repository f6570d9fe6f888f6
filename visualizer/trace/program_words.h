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
// The exit status as a shell gives it.
int exit_status(const Ending& ending);

// A few words for an outside action, or for what a client saw.
std::string outside_text(const Trace& trace, const Record& record);

}  // namespace loopscope
