#include "desktop/commands/picture_choices.h"

#include <fmt/format.h>

#include <charconv>

#include "desktop/files/arguments.h"
#include "trace/error.h"
#include "trace/words.h"
#include "ui/panels/panels.h"

namespace loopscope {
namespace {

constexpr int shortest_side = 16;

PixelSize size_from(const std::string& argument, int longest_side) {
  const std::string text = lower_case(argument);
  const char* const end = text.data() + text.size();
  PixelSize size;
  const char* const cross = std::from_chars(text.data(), end, size.width).ptr;
  const bool whole = *cross == 'x' && std::from_chars(cross + 1, end, size.height).ptr == end;
  if (whole && std::min(size.width, size.height) >= shortest_side &&
      std::max(size.width, size.height) <= longest_side)
    return size;
  throw Error(fmt::format("--size must be like 1920x1080, each side from {} to {}, not \"{}\"",
                          shortest_side, longest_side, argument));
}

std::optional<Panel> panel_from(const std::string& argument) {
  const std::optional<Panel> panel = panel_named(argument);
  if (panel || argument.empty()) return panel;
  throw Error(fmt::format("there is no panel \"{}\"; there are {}", argument, panel_names_text()));
}

}  // namespace

// The whole window is drawn at its real size when it can be, and scaled when it cannot.
Point PictureChoices::layout() const {
  if (panel) return description_of(*panel).size_alone;
  return {std::clamp(static_cast<float>(pixels().width), 1366.0F, 1680.0F),
          std::clamp(static_cast<float>(pixels().height), 768.0F, 940.0F)};
}

PixelSize PictureChoices::pixels() const {
  const Point usual = panel ? description_of(*panel).size_alone.value * 2 : Point{1680, 940};
  return size.value_or(PixelSize{static_cast<int>(usual.x), static_cast<int>(usual.y)});
}

PictureChoices picture_choices_from(const ExportArguments& arguments, int longest_side) {
  PictureChoices choices{.panel = panel_from(arguments.panel), .dark = arguments.theme == "dark"};
  if (!arguments.size.empty()) choices.size = size_from(arguments.size, longest_side);
  return choices;
}

std::vector<StepIndex> steps_from(const ExportArguments& arguments, const Trace& trace,
                                  std::size_t most) {
  const std::string& range = arguments.steps;
  if (range.empty())
    return {arguments.step.empty() ? trace.opening_step : step_from(arguments.step, trace)};
  const std::size_t dash = range.find('-');
  if (dash == std::string::npos)
    throw Error(fmt::format("--steps must be like 10-25 or 0-last, not \"{}\"", range));
  const StepIndex first = step_from(range.substr(0, dash), trace);
  const StepIndex last = step_from(range.substr(dash + 1), trace);
  if (first > last) throw Error(fmt::format("--steps {} runs backwards", range));

  std::vector<StepIndex> steps;
  for (StepIndex step = first; step <= last; ++step) {
    if (!arguments.key_steps || detail_of(trace, trace.records[step]) == Detail::key)
      steps.push_back(step);
  }
  if (steps.empty()) throw Error(fmt::format("none of the steps {} is a key step", range));
  if (steps.size() <= most) return steps;
  throw Error(
      fmt::format("--steps {} would make {} pictures; the most is {}", range, steps.size(), most));
}

EventId event_from(const std::string& name, const Trace& trace) {
  const EventId event = event_named(trace, name);
  if (name.empty() || event != EventId::none) return event;
  std::vector<std::string> names;
  for (const Identity& known : std::span(trace.events).subspan(1)) names.push_back(known.name);
  throw Error(fmt::format("this run has no event \"{}\". {}", name, suggestion(name, names)));
}

}  // namespace loopscope
