#include "ui/editor/error_marks.h"

#include <charconv>

#include "course/text/lines.h"

namespace loopscope {
namespace {

bool names_file(std::string_view written, const std::filesystem::path& file) {
  // The linker puts its own name first.
  if (const std::size_t tool = written.find("ld: "); tool != std::string_view::npos)
    written.remove_prefix(tool + 4);
  std::string name = std::filesystem::path(written).lexically_normal().string();
  while (name.starts_with("../")) name.erase(0, 3);
  const std::string path = file.lexically_normal().string();
  return name == path || path.ends_with('/' + name) || name.ends_with('/' + path);
}

// "FILE:LINE:COLUMN: error: TEXT", or "FILE:LINE: undefined reference to NAME".
std::optional<ErrorMark> error_on(std::string_view line, const std::filesystem::path& file) {
  if (line.starts_with(' ')) return std::nullopt;
  for (const std::string_view sign : {": error: ", ": fatal error: ", ": undefined reference"}) {
    const std::size_t at = line.find(sign);
    if (at == std::string_view::npos) continue;
    std::string_view place = line.substr(0, at);
    place = place.substr(0, place.find(":(."));
    const std::size_t colon = place.find(':', place.find_last_not_of(":0123456789"));
    if (colon == std::string_view::npos || !names_file(place.substr(0, colon), file)) break;
    std::size_t number = 0;
    std::from_chars(place.data() + colon + 1, place.data() + place.size(), number);
    if (number == 0) break;
    return ErrorMark{number - 1,
                     std::string(line.substr(at + (sign.ends_with(' ') ? sign.size() : 2)))};
  }
  return std::nullopt;
}

}  // namespace

std::vector<ErrorMark> errors_in(std::string_view messages, const std::filesystem::path& file) {
  constexpr std::size_t most_marks = 100;
  std::vector<ErrorMark> marks;
  for (const Line& line : split_lines(messages)) {
    std::optional<ErrorMark> mark = error_on(line.text, file);
    const auto same_line = [&](const ErrorMark& other) { return other.line == mark->line; };
    if (mark && std::none_of(marks.begin(), marks.end(), same_line))
      marks.push_back(std::move(*mark));
    if (marks.size() == most_marks) break;
  }
  return marks;
}

std::vector<ErrorMark> follow_edits(const std::vector<ErrorMark>& marks, const TextBuffer& compiled,
                                    const TextBuffer& edited) {
  const std::size_t before = compiled.line_count();
  const std::size_t now = edited.line_count();
  const std::size_t fewer = std::min(before, now);
  std::size_t head = 0;
  while (head < fewer && compiled.line(head) == edited.line(head)) ++head;
  std::size_t tail = 0;
  while (head + tail < fewer && compiled.line(before - 1 - tail) == edited.line(now - 1 - tail))
    ++tail;

  std::vector<ErrorMark> moved;
  for (const auto& [line, text] : marks) {
    if (line >= before) continue;
    if (line < head || line >= before - tail) {
      moved.push_back({line < head ? line : line + now - before, text});
      continue;
    }
    std::vector<std::size_t> alike;
    for (std::size_t other = head; other < now - tail; ++other) {
      if (edited.line(other) == compiled.line(line)) alike.push_back(other);
    }
    if (alike.size() == 1) moved.push_back({alike.front(), text});
  }
  return moved;
}

}  // namespace loopscope
