#include "course/text/flow_chart.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope {
namespace {

std::string_view take_until(std::string_view& text, char end) {
  const std::string_view part = text.substr(0, text.find(end));
  text = trimmed(text.substr(std::min(part.size() + 1, text.size())));
  return trimmed(part);
}

}  // namespace

std::vector<FlowBox> flow_boxes(const Block& block) {
  const std::string text = block.text();
  std::vector<FlowBox> boxes;
  for (auto [rest, number] : split_lines(text)) {
    if (trimmed(rest).empty()) continue;
    FlowBox& box = boxes.emplace_back();
    box.heading = take_until(rest, '|');
    box.note = take_until(rest, '|');
    while (!rest.empty()) {
      const std::string_view name = take_until(rest, ' ');
      const auto kind = std::find(step_names.begin(), step_names.end(), name);
      if (kind == step_names.end()) {
        throw Mistake(
            block.line + number,
            fmt::format("\"{}\" is no kind of step. `loopscope steps --json` shows them.", name));
      }
      box.kinds.push_back(static_cast<Step>(kind - step_names.begin()));
    }
  }
  return boxes;
}

}  // namespace loopscope
