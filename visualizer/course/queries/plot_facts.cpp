#include "course/queries/plot_facts.h"

#include <algorithm>
#include <cmath>

#include "model/diagrams/plot.h"

namespace loopscope {
namespace {

Plot plot_at(const Moment& now) {
  std::vector<std::uint32_t> steps;
  for (std::uint32_t step = 0; step <= now.trace.step_of(now.record); ++step) {
    if (now.trace.records[step].kind == Step::output) steps.push_back(step);
  }
  return plot_of(now.trace, steps);
}

}  // namespace

std::optional<Fact> take_plot_fact(Phrase& phrase) {
  const bool is_growth = phrase.take("growth of");
  if (!is_growth && !phrase.take("reach of")) return std::nullopt;
  const std::string name = phrase.expect_word("the name of a line of the plot");
  const std::string unit = is_growth && phrase.take("in") ? phrase.expect_word("a unit") : "";
  return Fact{Unit::number, [=](const Evidence& seen) {
                const Plot plot = plot_at(seen.now);
                const Series* series = plot.find(name);
                const auto measure = std::ranges::find_if(
                    plot.measures, [&](const std::string& one) { return one.starts_with(unit); });
                if (series == nullptr || measure == plot.measures.end())
                  return reading_of_text("unknown");
                const auto which = static_cast<std::size_t>(measure - plot.measures.begin());
                const PlotPoint& first = series->points.front();
                const PlotPoint& last = series->points.back();
                return reading_of(
                    Unit::number,
                    std::llround(is_growth ? last.values[which] / first.values[which] : last.x));
              }};
}

}  // namespace loopscope
