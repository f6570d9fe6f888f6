#include "ui/editor/editing.h"

#include <functional>

namespace loopscope::editing {
namespace {

using EditKind = TextBuffer::EditKind;

enum class LetterClass : std::uint8_t { space, line_end, word, sign, other_script };

bool is_capital(char letter) {
  return letter >= 'A' && letter <= 'Z';
}

LetterClass class_of(char byte) {
  if (byte == ' ' || byte == '\t') return LetterClass::space;
  if (byte == '\n') return LetterClass::line_end;
  if (static_cast<unsigned char>(byte) >= 0x80) return LetterClass::other_script;
  const bool in_word = is_capital(byte) || (byte >= 'a' && byte <= 'z') ||
                       (byte >= '0' && byte <= '9') || byte == '_';
  return in_word ? LetterClass::word : LetterClass::sign;
}

std::size_t run_start(std::string_view text, std::size_t place, LetterClass kind) {
  while (place > 0 && class_of(text[place - 1]) == kind) --place;
  return place;
}

std::size_t run_end(std::string_view text, std::size_t place, LetterClass kind) {
  while (place < text.size() && class_of(text[place]) == kind) ++place;
  return place;
}

std::string_view margin_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string_view line_before(const TextBuffer& buffer, std::size_t place) {
  const std::size_t line = buffer.line_of(place);
  return buffer.line(line).substr(0, place - buffer.line_start(line));
}

// What the first block is indented by.
std::string one_level(const TextBuffer& buffer) {
  for (std::size_t line = 1; line < buffer.line_count(); ++line) {
    const std::string_view above = buffer.line(line - 1);
    const std::string_view margin = margin_of(buffer.line(line));
    if (above.ends_with('{') && margin.size() > margin_of(above).size())
      return std::string(margin.substr(margin_of(above).size()));
  }
  return "  ";
}

std::optional<std::size_t> opening_brace(std::string_view text, std::size_t place) {
  for (int depth = 1; place-- > 0;) {
    depth += text[place] == '}' ? 1 : text[place] == '{' ? -1 : 0;
    if (depth == 0) return place;
  }
  return std::nullopt;
}

// A selection that stops at the start of a line does not take that line in.
std::pair<std::size_t, std::size_t> lines_in(const TextBuffer& buffer, Selection range) {
  return {buffer.line_of(range.from()), buffer.line_of(range.to() - (range.empty() ? 0 : 1))};
}

void rewrite_lines(TextBuffer& buffer, const std::function<std::string(std::string_view)>& change) {
  const Selection old = buffer.selection();
  const auto [first, last] = lines_in(buffer, old);
  std::string text = change(buffer.line(first));
  for (std::size_t line = first + 1; line <= last; ++line) text += '\n' + change(buffer.line(line));
  const Selection range{buffer.line_start(first), buffer.line_end(last)};
  const std::size_t end = range.from() + text.size();
  const std::size_t cursor = old.empty() ? end - std::min(range.to() - old.cursor, text.size()) : 0;
  buffer.replace(range, text, EditKind::single,
                 old.empty() ? Selection{cursor, cursor} : Selection{range.from(), end});
}

void erase_to(TextBuffer& buffer, std::size_t place) {
  if (!buffer.selection().empty()) return buffer.replace(buffer.selection(), {});
  buffer.replace({buffer.cursor(), place}, {}, EditKind::erasing);
}

}  // namespace

std::size_t word_before(const TextBuffer& buffer, std::size_t place) {
  const std::string& text = buffer.text();
  place = run_start(text, place, LetterClass::space);
  if (place == 0) return 0;
  return text[place - 1] == '\n' ? place - 1 : run_start(text, place, class_of(text[place - 1]));
}

std::size_t word_after(const TextBuffer& buffer, std::size_t place) {
  const std::string& text = buffer.text();
  place = run_end(text, place, LetterClass::space);
  if (place == text.size()) return place;
  return text[place] == '\n' ? place + 1 : run_end(text, place, class_of(text[place]));
}

std::size_t home(const TextBuffer& buffer) {
  const std::size_t line = buffer.line_of(buffer.cursor());
  const std::size_t first = buffer.line_start(line) + margin_of(buffer.line(line)).size();
  return buffer.cursor() == first ? buffer.line_start(line) : first;
}

Selection word_at(const TextBuffer& buffer, std::size_t place) {
  const std::string& text = buffer.text();
  const bool ends_word = place > 0 && class_of(text[place - 1]) == LetterClass::word;
  if (!ends_word && (place == text.size() || text[place] == '\n')) return {place, place};
  const LetterClass kind = ends_word ? LetterClass::word : class_of(text[place]);
  return {run_start(text, place, kind), run_end(text, place, kind)};
}

Selection whole_lines(const TextBuffer& buffer, Selection range) {
  const auto [first, last] = lines_in(buffer, range);
  return {buffer.line_start(first), buffer.letter_after(buffer.line_end(last))};
}

void type(TextBuffer& buffer, std::string_view letter) {
  const Selection at = buffer.selection();
  const std::string_view before = line_before(buffer, at.from());
  if (letter == "}" && margin_of(before) == before) {
    if (const auto opening = opening_brace(buffer.text(), at.from())) {
      return buffer.replace({at.from() - before.size(), at.to()},
                            std::string(margin_of(line_before(buffer, *opening))) + '}');
    }
  }
  buffer.replace(at, letter, EditKind::typing);
}

void break_line(TextBuffer& buffer) {
  const std::string& text = buffer.text();
  const Selection at = buffer.selection();
  const std::string margin = '\n' + std::string(margin_of(line_before(buffer, at.from())));
  const Selection range{run_start(text, at.from(), LetterClass::space),
                        run_end(text, at.to(), LetterClass::space)};
  // Left of a line's first letter, the whole line moves down.
  if (at.empty() && line_before(buffer, range.from()).empty() && range.to() < text.size() &&
      text[range.to()] != '\n') {
    return buffer.replace({range.from(), range.from()}, "\n", EditKind::single,
                          Selection{at.cursor + 1, at.cursor + 1});
  }
  const char last = range.from() > 0 ? text[range.from() - 1] : '\n';
  const std::string opening = last == '{' || last == '(' ? margin + one_level(buffer) : margin;
  const std::size_t cursor = range.from() + opening.size();
  buffer.replace(range, last == '{' && text[range.to()] == '}' ? opening + margin : opening,
                 EditKind::single, Selection{cursor, cursor});
}

void erase_before(TextBuffer& buffer, bool word) {
  const std::size_t cursor = buffer.cursor();
  if (word) return erase_to(buffer, word_before(buffer, cursor));
  const std::string_view before = line_before(buffer, cursor);
  const bool in_margin = !before.empty() && before.find_first_not_of(' ') == std::string_view::npos;
  erase_to(buffer, in_margin ? cursor - 1 - (before.size() - 1) % one_level(buffer).size()
                             : buffer.letter_before(cursor));
}

void erase_after(TextBuffer& buffer, bool word) {
  erase_to(buffer,
           word ? word_after(buffer, buffer.cursor()) : buffer.letter_after(buffer.cursor()));
}

void indent(TextBuffer& buffer) {
  const std::string level = one_level(buffer);
  if (buffer.selection().empty()) {
    const std::size_t past_stop = line_before(buffer, buffer.cursor()).size() % level.size();
    return buffer.replace(buffer.selection(), level.substr(past_stop));
  }
  rewrite_lines(
      buffer, [&](std::string_view line) { return line.empty() ? "" : level + std::string(line); });
}

void unindent(TextBuffer& buffer) {
  const std::string level = one_level(buffer);
  rewrite_lines(buffer, [&](std::string_view line) {
    const std::size_t most = line.starts_with('\t') ? 1 : level.size();
    return std::string(line.substr(std::min(margin_of(line).size(), most)));
  });
}

void toggle_comment(TextBuffer& buffer) {
  const auto [first, last] = lines_in(buffer, buffer.selection());
  bool all_comments = true;
  std::size_t column = std::string::npos;
  for (std::size_t number = first; number <= last; ++number) {
    const std::string_view line = buffer.line(number);
    const std::size_t margin = margin_of(line).size();
    if (margin == line.size()) continue;
    all_comments = all_comments && line.substr(margin).starts_with("//");
    column = std::min(column, margin);
  }
  rewrite_lines(buffer, [&](std::string_view old) {
    std::string line(old);
    const std::size_t margin = margin_of(line).size();
    if (margin == line.size()) return line;
    return all_comments ? line.erase(margin, old.substr(margin).starts_with("// ") ? 3 : 2)
                        : line.insert(column, "// ");
  });
}

std::string as_buffer_text(std::string_view pasted) {
  std::string text;
  for (; !pasted.empty(); pasted.remove_prefix(1)) {
    const char byte = pasted.front() == '\r' ? '\n' : pasted.front();
    if (pasted.starts_with("\r\n")) continue;
    if (static_cast<unsigned char>(byte) >= ' ' || byte == '\n' || byte == '\t' || byte == '\f')
      text += byte;
  }
  return text;
}

std::vector<Selection> find_all(const TextBuffer& buffer, std::string_view wanted) {
  std::vector<Selection> matches;
  if (wanted.empty()) return matches;
  std::string text = buffer.text();
  if (std::none_of(wanted.begin(), wanted.end(), is_capital)) {
    for (char& letter : text)
      letter = is_capital(letter) ? static_cast<char>(letter | ' ') : letter;
  }
  for (std::size_t at = 0; (at = text.find(wanted, at)) != std::string::npos; at += wanted.size())
    matches.push_back({at, at + wanted.size()});
  return matches;
}

std::optional<Selection> nearest_match(const std::vector<Selection>& matches, std::size_t place,
                                       bool backwards) {
  if (matches.empty()) return std::nullopt;
  const auto next = std::partition_point(matches.begin(), matches.end(),
                                         [&](Selection match) { return match.from() < place; });
  if (backwards) return next == matches.begin() ? matches.back() : *(next - 1);
  return next == matches.end() ? matches.front() : *next;
}

}  // namespace loopscope::editing
