#include "course/exercise/lab_starter.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/text/lines.h"
#include "course/text/outline.h"

namespace loopscope {
namespace {

// If the line begins a trace point, the same without offsets that fit only the original's layout.
std::optional<std::string> about_line_above(std::string_view line) {
  const std::string_view name = line.substr(0, line.find_first_of("<("));
  const std::size_t arguments = line.find('(');
  if ((name != "trace" && name != "trace_if") || arguments == std::string_view::npos) return {};
  return fmt::format("{}{}", name == "trace" ? name : "trace_if<-1>", line.substr(arguments));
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
    if (in_report) {
      reports += fmt::format("  //         {}\n", text);
    } else if (const std::optional<std::string> report = about_line_above(text)) {
      reports += fmt::format("  //   {}\n", *report);
    } else {
      continue;
    }
    in_report = text.find(';') == std::string_view::npos;
  }
  if (!reports.empty()) reports.insert(0, "\n  // Report each of these just after it happens:\n");
  return fmt::format("{}  // TODO: write this function.\n{}{}{}", frame, comments, reports,
                     returns_value ? "  return {};\n" : "");
}

std::string without_body(std::string_view source, const std::string& function) {
  const std::vector<Definition> definitions = outline_of(source);
  const auto found = std::ranges::find_if(definitions, [&](const Definition& one) {
    return one.name == function && one.closing_line > one.opening_line;
  });
  if (found == definitions.end())
    throw Error(fmt::format("the file defines no function \"{}\".", function));
  const std::vector<Line> lines = split_lines(source);
  const auto body = lines.begin() + found->opening_line;
  const auto close = lines.begin() + found->closing_line - 1;
  return joined({lines.begin(), body}) + stub_for({body, close}, found->returns_value) +
         joined({close, lines.end()});
}

}  // namespace

std::string without_bodies(std::string_view source, const std::vector<std::string>& functions) {
  std::string text(source);
  for (const std::string& function : functions) text = without_body(text, function);
  return text;
}

}  // namespace loopscope
