// A step is reported by a trace point, but the line that a student wants is the one it reports on.
#pragma once

#include <span>
#include <string_view>

namespace loopscope {

struct LineRange {
  int first = 0;  // counting from 1
  int last = 0;

  [[nodiscard]] bool contains(int line) const { return line >= first && line <= last; }
  bool operator==(const LineRange&) const = default;
};

struct ResponsibleLines {
  LineRange deed;  // the change or the test; the trace point itself, if it stands alone
  LineRange all;   // with the trace point
};

// A trace point follows its change, or opens the branch that was taken. A TraceCall precedes its
// call.
ResponsibleLines responsible_lines(std::span<const std::string_view> source, int line);

}  // namespace loopscope
