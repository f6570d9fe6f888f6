#pragma once

#include <string>
#include <string_view>

namespace loopscope {

bool is_utf8(std::string_view text);

// Any bytes as one line of valid UTF-8, with C's escapes for quotes and for what cannot be seen.
std::string escaped_text(std::string_view bytes);

}  // namespace loopscope
