#include "course/parts.h"

#include <algorithm>
#include <optional>

namespace loopscope {

std::pair<Lines, Lines> split_at_rules(Lines lines) {
  const auto is_rule = [](const Line& line) { return trimmed(line.text) == "---"; };
  const auto first =
      std::ranges::find_if(lines, [](const Line& line) { return !trimmed(line.text).empty(); });
  if (first == lines.end() || !is_rule(*first)) {
    throw Mistake(1, "begin with the settings, between two lines of ---.");
  }
  const auto last = std::find_if(first + 1, lines.end(), is_rule);
  if (last == lines.end()) throw Mistake(first->number, "end the settings with a line of ---.");
  if (last == first + 1) throw Mistake(first->number, "add \"format: 1\" and a title here.");
  return {{first + 1, last}, {last + 1, lines.end()}};
}

void require_utf8(Lines lines) {
  for (const Line& line : lines) {
    if (!is_utf8(line.text))
      throw Mistake(line.number, "this is not UTF-8. Save the file as UTF-8.");
  }
}

Parts cut(Lines lines, bool (*begins_part)(std::string_view)) {
  Parts result{lines.first(0)};
  std::optional<int> open_fence;
  for (const Line& line : lines) {
    if (trimmed(line.text).starts_with("```")) {
      open_fence = open_fence ? std::nullopt : std::optional(line.number);
    }
    if (!open_fence && begins_part(line.text)) {
      result.parts.push_back({line, {&line + 1, 0}});
    } else {
      Lines& growing = result.parts.empty() ? result.before : result.parts.back().body;
      growing = {growing.data(), growing.size() + 1};
    }
  }
  if (open_fence) throw Mistake(*open_fence, "close this code block with a line of ```.");
  return result;
}

}  // namespace loopscope
