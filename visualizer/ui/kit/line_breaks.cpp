#include "ui/kit/line_breaks.h"

#include <algorithm>

#include "ui/kit/imgui_versions.h"

namespace loopscope {
namespace {

bool is_chinese(char32_t letter) {
  return letter >= 0x2e80;
}

// Punctuation stays on the line of the words that it opens or closes.
bool stay_together(char32_t before, char32_t after) {
  constexpr std::u32string_view closing = U" ，。、；：？！）》〉】」』”’…,.;:?!)";
  constexpr std::u32string_view opening = U"（《〈【「『“‘(";
  return closing.find(after) != closing.npos || opening.find(before) != opening.npos;
}

// A number stays with its unit, as in "5 s".
bool is_at_unit(std::string_view text, std::size_t at) {
  if (at < 2 || text[at - 2] < '0' || text[at - 2] > '9') return false;
  const std::string_view word = text.substr(at, text.find_first_of(" ,.:;?!)", at) - at);
  return word == "s" || word == "ms";
}

// Where the next line begins, if `fits` bytes fit on this one. Spaces at its end take no room.
std::size_t next_line_start(std::string_view text, std::size_t fits) {
  const std::size_t latest = text.find_first_not_of(' ', fits);
  if (latest == text.npos) return text.size();
  const std::size_t indent = text.find_first_not_of(' ');
  std::size_t between_words = 0;
  std::size_t after_bracket = 0;  // as in a call that is too long for a line
  std::size_t between_letters = latest;
  char32_t before = 0;
  for (std::string_view rest = text; text.size() - rest.size() <= latest;) {
    const std::size_t at = text.size() - rest.size();
    const char32_t after = take_letter(rest);
    if (at > indent && !stay_together(before, after)) {
      between_letters = at;
      if ((before == ' ' && !is_at_unit(text, at)) || is_chinese(before) || is_chinese(after))
        between_words = at;
    }
    if (before == '(' && at > indent + 1 && text[at - 2] != ' ' && after != ')') after_bracket = at;
    before = after;
  }
  if (between_words != 0) return between_words;
  return after_bracket != 0 ? after_bracket : between_letters;
}

}  // namespace

std::vector<std::string_view> break_into_lines(std::string_view text, const Fitting& fitting) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view rest = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(rest.size() + 1, text.size()));
    do {
      const std::size_t fits = rest.empty() ? 0 : fitting(rest).size();
      const std::string_view line = rest.substr(0, next_line_start(rest, fits));
      lines.push_back(fits == rest.size() ? line : line.substr(0, line.find_last_not_of(' ') + 1));
      rest.remove_prefix(line.size());
    } while (!rest.empty());
  }
  return lines;
}

}  // namespace loopscope
