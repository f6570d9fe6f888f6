#include "model/diagrams/plot.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>

namespace loopscope {
namespace {

constexpr std::size_t most_series = 8;
constexpr std::size_t most_measures = 3;
constexpr std::size_t most_plotted_steps = 1000;
constexpr std::size_t most_plotted_bytes = 4096;  // of one step

// Returns what comes before the mark, and leaves what follows it.
std::string_view cut_at(std::string_view& text, std::string_view mark) {
  const std::string_view part = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(part.size() + mark.size(), text.size()));
  return part;
}

struct Quantities {
  std::vector<double> numbers;
  std::vector<std::string> units;
};

// "10 connections, 4.5 µs a request". The scales are logarithmic, so zero has no place.
std::optional<Quantities> quantities_in(std::string_view text) {
  Quantities found;
  while (!text.empty()) {
    std::string_view part = cut_at(text, ", ");
    const std::string digits(cut_at(part, " "));
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    if (*end != '\0' || !(number >= 1e-6 && number <= 1e12) || part.empty()) return std::nullopt;
    found.numbers.push_back(number);
    found.units.emplace_back(part);
  }
  if (found.numbers.size() < 2 || found.numbers.size() > 1 + most_measures) return std::nullopt;
  return found;
}

// "[5/28] "
void take_count(Plot& plot, std::string_view& line) {
  if (!line.starts_with('[')) return;
  const std::string count(cut_at(line, "] "));
  int done = 0;
  int total = 0;
  if (std::sscanf(count.c_str(), "[%6d/%6d", &done, &total) != 2 || done < 0 || done > total)
    return;
  plot.done = done;
  plot.total = total;
}

void add_plot_line(Plot& plot, std::string_view line) {
  take_count(plot, line);
  const std::string_view name = cut_at(line, ": ");
  auto series = std::ranges::find(plot.series, name, &Series::name);
  const std::optional<Quantities> found = quantities_in(line);
  if (!found) {
    if (series != plot.series.end()) series->remark = line;
    return;
  }
  const std::vector measures(found->units.begin() + 1, found->units.end());
  if (plot.series.empty()) {
    plot.across = found->units.front();
    plot.measures = measures;
  }
  if (measures != plot.measures) return;
  if (series == plot.series.end()) {
    if (plot.series.size() == most_series) return;
    series = plot.series.insert(series, {.name = std::string(name)});
  }
  series->points.push_back(
      {found->numbers.front(), {found->numbers.begin() + 1, found->numbers.end()}});
  plot.latest = name;
}

}  // namespace

const Series* Plot::find(std::string_view name) const {
  const auto found = std::ranges::find(series, name, &Series::name);
  return found == series.end() ? nullptr : &*found;
}

Plot plot_of(std::string_view output) {
  Plot plot;
  while (output.find('\n') != std::string_view::npos) {
    std::string_view line = cut_at(output, "\n");
    if (line.ends_with('\r')) line.remove_suffix(1);
    add_plot_line(plot, line);
  }
  return plot;
}

Plot plot_of(const Trace& trace, std::span<const std::uint32_t> steps) {
  std::string output;
  for (const std::uint32_t step : steps.last(std::min(steps.size(), most_plotted_steps))) {
    const Record& record = trace.records[step];
    if (record.kind == Step::output)
      output.append(trace.texts[static_cast<std::size_t>(record.value)], 0, most_plotted_bytes);
  }
  return plot_of(output);
}

}  // namespace loopscope
