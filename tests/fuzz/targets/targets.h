// Each reads bytes as a user's file, and then does what the program does with such a file. It gives
// the message with which the file was refused, or nothing. Any other outcome is a fault.
#pragma once

#include <string>
#include <string_view>

namespace loopscope::fuzz {

std::string use_as_trace(std::string_view bytes);
std::string use_as_lesson(std::string_view bytes);
// From the page of `serve`: over its WebSocket, or else as an upload.
std::string use_as_message(std::string_view bytes);

}  // namespace loopscope::fuzz
