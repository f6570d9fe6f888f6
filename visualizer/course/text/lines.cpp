#include "course/text/lines.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <numeric>
#include <utility>

#include "trace/words.h"

namespace loopscope {
namespace {

constexpr std::uintmax_t largest_text = 4 << 20;
constexpr std::size_t most_choices_shown = 40;

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

std::string_view without_ends(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

}  // namespace

std::string located(const std::filesystem::path& file, int line, std::string_view text) {
  return fmt::format("{}:{}: {}", file.string(), line, text);
}

std::string read_text(const std::filesystem::path& file) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(file, failure);
  if (failure) throw Error(fmt::format("cannot read {}: {}", file.string(), failure.message()));
  if (size > largest_text) throw Error(fmt::format("{} is over the limit of 4 MiB", file.string()));
  std::string text(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw Error(fmt::format("cannot read {}: check its permissions", file.string()));
  }
  return text;
}

std::vector<Line> split_lines(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::vector<Line> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    lines.push_back({line, static_cast<int>(lines.size()) + 1});
  }
  return lines;
}

std::string joined(Lines lines) {
  std::string text;
  for (const Line& line : lines) text.append(line.text).push_back('\n');
  return text;
}

std::string_view trimmed(std::string_view text) {
  return without_ends(text, " \t\r\n");
}

bool same_ignoring_case(std::string_view left, std::string_view right) {
  return left.size() == right.size() && lower_case(left) == lower_case(right);
}

std::vector<std::string> split_list(std::string_view text) {
  constexpr std::string_view chinese_comma = "，";
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::size_t end = std::min({text.find(','), text.find(chinese_comma), text.size()});
    const std::string_view item = without_ends(text.substr(0, end), " \t`[]");
    if (!item.empty()) items.emplace_back(item);
    text.remove_prefix(end);
    if (!text.empty()) text.remove_prefix(text.front() == ',' ? 1 : chinese_comma.size());
  }
  return items;
}

std::string suggestion(std::string_view written, const std::vector<std::string>& choices) {
  if (choices.empty()) return "There are none.";
  const std::string wanted = lower_case(written.substr(0, 80));
  const auto distance = [&](const std::string& choice) {
    return edit_distance(wanted, lower_case(choice));
  };
  const std::string& closest = *std::ranges::min_element(choices, {}, distance);
  if (distance(closest) <= (wanted.size() + 2) / 3) {
    return fmt::format("Did you mean \"{}\"?", closest);
  }
  const std::span shown(choices.data(), std::min(choices.size(), most_choices_shown));
  return fmt::format("Choose from: {}{}", fmt::join(shown, ", "),
                     shown.size() < choices.size() ? ", …" : ".");
}

}  // namespace loopscope
