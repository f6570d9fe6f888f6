// The search for the end of a line that both engines share.
#pragma once

#include <algorithm>
#include <string_view>

namespace loopscope {

// Returns the position of the first CR or LF, or npos. Searching
// for one byte is very fast, so there is a search for each. The
// text is taken in short parts, so that neither search goes far
// beyond what the other finds.
inline std::size_t find_eol_char(std::string_view text) {
  constexpr std::size_t part_size = 128;
  for (std::size_t at = 0; at < text.size(); at += part_size) {
    const std::string_view part = text.substr(at, part_size);
    const std::size_t first =
        std::min(part.find('\r'), part.find('\n'));
    if (first != std::string_view::npos) return at + first;
  }
  return std::string_view::npos;
}

}  // namespace loopscope
