// The engine is laid out by clang-format, so a definition begins and ends in the first column.
#include "course/exercise/lab_starter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "course/text/lines.h"

namespace loopscope {
namespace {

bool begins_definition_of(std::string_view line, const std::string& function) {
  return !line.empty() && std::isalpha(static_cast<unsigned char>(line[0])) != 0 &&
         !line.ends_with(';') && line.find(' ' + function + '(') != std::string_view::npos;
}

std::string stub_for(Lines body, bool returns_value) {
  std::string frame;
  std::string comments;
  std::string reports;
  bool in_report = false;
  bool in_comment = false;
  for (const Line& line : body) {
    const std::string_view text = trimmed(line.text);
    if (text.starts_with("//")) comments += fmt::format("{}  {}\n", in_comment ? "" : "\n", text);
    in_comment = text.starts_with("//");
    if (text.starts_with("const TraceFrame ")) frame = fmt::format("  {}\n", text);
    if (!in_report && !text.starts_with("trace(")) continue;
    reports += fmt::format("  //   {}{}\n", in_report ? "      " : "", text);
    in_report = text.find(';') == std::string_view::npos;
  }
  if (!reports.empty()) reports.insert(0, "\n  // Report each of these just after it happens:\n");
  return fmt::format("{}  // TODO: write this function.\n{}{}{}", frame, comments, reports,
                     returns_value ? "  return {};\n" : "");
}

std::string without_body(std::string_view source, const std::string& function) {
  const std::vector<Line> lines = split_lines(source);
  const auto head = std::ranges::find_if(
      lines, [&](const Line& line) { return begins_definition_of(line.text, function); });
  const auto open =
      std::find_if(head, lines.end(), [](const Line& line) { return line.text.ends_with('{'); });
  const auto close =
      std::find_if(open, lines.end(), [](const Line& line) { return line.text == "}"; });
  if (close == lines.end())
    throw Error(fmt::format("the file defines no function \"{}\".", function));
  return joined({lines.begin(), open + 1}) +
         stub_for({open + 1, close}, !head->text.starts_with("void ")) +
         joined({close, lines.end()});
}

}  // namespace

std::string without_bodies(std::string_view source, const std::vector<std::string>& functions) {
  std::string text(source);
  for (const std::string& function : functions) text = without_body(text, function);
  return text;
}

}  // namespace loopscope
