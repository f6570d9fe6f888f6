// The measurements that a program prints. docs/lessons.md gives the form of their lines.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "trace/contents.h"

namespace loopscope {

struct PlotPoint {
  double x = 0;
  std::vector<double> values;  // one for each of the plot's measures; all are above zero
};

struct Series {
  std::string name;
  std::vector<PlotPoint> points;  // at least one
  std::string remark;             // the last of its lines that is no point
};

struct Plot {
  std::string across;                 // "connections"
  std::vector<std::string> measures;  // "µs a request"
  std::vector<Series> series;
  int done = 0;  // of `total` measurements, if the program counts them
  int total = 0;
  std::string latest;  // the series of the last line

  [[nodiscard]] const Series* find(std::string_view name) const;
};

Plot plot_of(std::string_view output);
// From what is printed in the last thousand of these steps.
Plot plot_of(const Trace& trace, std::span<const std::uint32_t> steps);

}  // namespace loopscope
