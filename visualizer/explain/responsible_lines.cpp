#include "explain/responsible_lines.h"

#include <algorithm>

namespace loopscope {
namespace {

class Source {
 public:
  explicit Source(std::span<const std::string_view> lines) : lines_(lines) {}

  // Without its indentation or comment. Empty outside the file.
  std::string_view operator[](int line) const {
    if (line < 1 || line > std::ssize(lines_)) return {};
    std::string_view text = lines_[line - 1];
    text = text.substr(0, text.find("//"));
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
  }

  [[nodiscard]] bool is_indented(int line) const { return lines_[line - 1].starts_with(' '); }

  [[nodiscard]] LineRange statement_at(int line) const {
    LineRange range{line, line};
    while (runs_on(range.first - 1)) --range.first;
    while (runs_on(range.last) && range.last < std::ssize(lines_)) ++range.last;
    return range;
  }

 private:
  [[nodiscard]] bool runs_on(int line) const {
    const std::string_view text = (*this)[line];
    return !text.empty() && std::string_view(";{}:").find(text.back()) == std::string_view::npos;
  }

  std::span<const std::string_view> lines_;
};

bool only_traces(std::string_view statement) {
  return statement.starts_with("trace") || statement.starts_with("const Trace");
}

}  // namespace

ResponsibleLines responsible_lines(std::span<const std::string_view> lines, int line) {
  const Source source(lines);
  if (source[line].empty()) return {{line, line}, {line, line}};
  const LineRange point = source.statement_at(line);
  if (source[point.first].starts_with("const TraceCall") && !source[point.last + 1].empty()) {
    const LineRange call = source.statement_at(point.last + 1);
    return {call, {point.first, call.last}};
  }

  const std::string_view above = source[point.first - 1];
  if (!only_traces(source[point.first]) || above.empty() || above == "}") return {point, point};
  const LineRange deed = source.statement_at(point.first - 1);
  if (only_traces(source[deed.first]) || !source.is_indented(deed.first)) return {point, point};
  return {deed, {deed.first, point.last}};
}

}  // namespace loopscope
