#include "course/format/source_change.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope {
namespace {

using Hunk = SourceChange::Hunk;

std::string_view indentation_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

bool locates(const SourceChange::Row& row) {
  return row.sign != '+' && !trimmed(row.text).empty();
}

// The line of each row that locates the hunk, if the first is at `line`.
std::vector<std::size_t> lines_matched(const Hunk& hunk, const std::vector<std::string>& lines,
                                       std::size_t line) {
  std::vector<std::size_t> matched;
  for (const SourceChange::Row& row : hunk) {
    if (!locates(row)) continue;
    while (!matched.empty() && line < lines.size() && trimmed(lines[line]).empty()) ++line;
    if (line == lines.size() || trimmed(lines[line]) != trimmed(row.text)) return {};
    matched.push_back(line++);
  }
  return matched;
}

std::vector<std::size_t> only_place(const Hunk& hunk, const std::vector<std::string>& lines,
                                    const std::string& file) {
  std::vector<std::size_t> place;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    std::vector<std::size_t> matched = lines_matched(hunk, lines, line);
    if (matched.empty()) continue;
    if (!place.empty()) {
      throw Mistake(hunk.front().line,
                    fmt::format("{} has these lines twice. Add a line from above or below.", file));
    }
    place = std::move(matched);
  }
  if (!place.empty()) return place;
  throw Mistake(hunk.front().line,
                fmt::format("{}, as the earlier pages leave it, does not have these lines. Copy "
                            "them again, and mark what you leave out with a line of ...",
                            file));
}

// Returns the hunk's first line, as Result has it.
std::size_t apply_hunk(const Hunk& hunk, std::vector<std::string>& lines, const std::string& file) {
  const std::vector<std::size_t> place = only_place(hunk, lines, file);
  // The page may leave out indentation that all its lines share.
  const std::string_view real = indentation_of(lines[place.front()]);
  const std::size_t quoted = indentation_of(std::ranges::find_if(hunk, locates)->text).size();
  const std::string margin(real.substr(0, real.size() - std::min(quoted, real.size())));

  std::vector<std::string> result;
  std::size_t next = 0;
  const auto copy_until = [&](std::size_t end) {
    for (; next < end; ++next) result.push_back(lines[next]);
  };
  copy_until(place.front());
  std::optional<std::size_t> first;
  auto matched = place.begin();
  for (const SourceChange::Row& row : hunk) {
    if (row.sign == '+') {
      if (!first) first = std::max<std::size_t>(result.size(), 1) - 1;
      result.push_back(row.text.empty() ? "" : margin + row.text);
    } else if (locates(row)) {
      copy_until(*matched++ + (row.sign == ' ' ? 1 : 0));
      if (row.sign == '-' && !first) first = result.size();
      if (row.sign == '-') ++next;
    }
  }
  copy_until(lines.size());
  lines = std::move(result);
  return first.value_or(0);
}

SourceChange parse_source_change(const Block& block) {
  SourceChange change{.file = block.file, .hunks = {{}}, .line = block.line};
  const std::string text = block.text();
  for (const Line& line : split_lines(text)) {
    if (line.text.empty()) continue;
    const int number = block.line + line.number;
    if (trimmed(line.text) == "..." || trimmed(line.text) == "…") {
      change.hunks.emplace_back();
    } else if (line.text.find_first_of("+- ") == 0) {
      change.hunks.back().push_back({line.text[0], std::string(line.text.substr(1)), number});
    } else {
      throw Mistake(number, "begin this line with +, with - or with a space.");
    }
  }
  for (const Hunk& hunk : change.hunks) {
    const auto changes = [](const SourceChange::Row& row) { return row.sign != ' '; };
    if (std::ranges::none_of(hunk, locates) || std::ranges::none_of(hunk, changes)) {
      throw Mistake(hunk.empty() ? block.line : hunk.front().line,
                    "each part of a change needs a line that comes or goes, and a line that the "
                    "program already has.");
    }
  }
  return change;
}

}  // namespace

SourceChange::Result SourceChange::applied_to(std::string_view source) const {
  std::vector<std::string> lines;
  for (const Line& one : split_lines(source)) lines.emplace_back(one.text);
  Result result;
  for (const Hunk& hunk : hunks) {
    const std::size_t first = apply_hunk(hunk, lines, file);
    if (&hunk == &hunks.front()) result.first_line = first;
  }
  for (const std::string& one : lines) result.text.append(one) += '\n';
  return result;
}

bool is_source_change(const Block& block) {
  return block.kind == Block::Kind::code && same_ignoring_case(block.language, "diff") &&
         !block.file.empty() && !same_ignoring_case(block.file, "sketch");
}

std::optional<SourceChange> source_change_in(const Prose& prose) {
  std::optional<SourceChange> change;
  for (const Block& block : prose) {
    if (!is_source_change(block)) continue;
    if (change) throw Mistake(block.line, "a page has one change. Start a new page here.");
    change = parse_source_change(block);
  }
  return change;
}

}  // namespace loopscope
