#include "course/text/parts.h"

#include <algorithm>
#include <optional>
#include "trace/utf8.h"

namespace loopscope {
namespace {

// How many at its start are neither a quote, a line end nor part of a wider character.
std::size_t ordinary_bytes_in(std::string_view text) {
  std::size_t count = 0;
  for (const unsigned char byte : text) {
    if (byte >= 0x80 || byte == '"' || byte == '\n' || byte == '\r') break;
    ++count;
  }
  return count;
}

// A no-break space and a Chinese one look like any other. Quoted text is kept as it is.
std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  for (bool quoted = false; !text.empty();) {
    const std::size_t ordinary = ordinary_bytes_in(text);
    plain += text.substr(0, ordinary);
    text.remove_prefix(ordinary);
    if (text.empty()) break;
    std::size_t size = 1;
    for (const std::string_view space : {"\u00a0", "\u202f", "\u3000"}) {
      if (!quoted && text.starts_with(space)) size = space.size();
    }
    if (text[0] == '"' && !plain.ends_with('\\')) quoted = !quoted;
    if (text[0] == '\n' || text[0] == '\r') quoted = false;
    plain += size > 1 ? ' ' : text[0];
    text.remove_prefix(size);
  }
  return plain;
}

void require_text(const Line& line) {
  if (!is_utf8(line.text)) throw Mistake(line.number, "this is not UTF-8. Save the file as UTF-8.");
  if (std::ranges::any_of(line.text, [](unsigned char byte) { return byte < ' ' && byte != '\t'; }))
    throw Mistake(line.number, "delete the control character or terminal colour code here.");
}

// Taken for prose, it would silently join its part to the one before.
void refuse_near_heading(const Line& line, bool (*begins_part)(std::string_view)) {
  const std::string_view text = trimmed(line.text);
  const std::string marks(text.substr(0, text.find_first_not_of('#')));
  if (!marks.empty() && begins_part(marks + ' ' + std::string(trimmed(text.substr(marks.size())))))
    throw Mistake(line.number,
                  "begin this line with \"" + marks + "\" and a space, to make it a heading.");
}

}  // namespace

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

void read_markdown(const std::filesystem::path& file, const std::function<void(Lines)>& read) {
  const std::string text = with_plain_spaces(read_text(file));
  try {
    const std::vector<Line> lines = split_lines(text);
    std::ranges::for_each(lines, require_text);
    read(lines);
  } catch (const Mistake& mistake) {
    throw Error(located(file, mistake.line, mistake.what()));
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
      if (!open_fence) refuse_near_heading(line, begins_part);
      Lines& growing = result.parts.empty() ? result.before : result.parts.back().body;
      growing = {growing.data(), growing.size() + 1};
    }
  }
  if (open_fence) throw Mistake(*open_fence, "close this code block with a line of ```.");
  return result;
}

}  // namespace loopscope
