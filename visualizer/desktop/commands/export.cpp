#include "desktop/commands/export.h"

#include <fmt/format.h>

#include <charconv>

#include "course/playback/route.h"
#include "desktop/files/arguments.h"
#include "desktop/files/output_file.h"
#include "desktop/window/picture.h"
#include "export/perfetto.h"
#include "trace/error.h"
#include "trace/words.h"
#include "ui/workspace/workspace.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_frames = 9999;
constexpr int shortest_side = 16;
constexpr int longest_side = 8192;

class StillScreen : public Screen {
 public:
  StillScreen(Player& player, std::optional<Panel> panel, EventId selected, RunContext context)
      : player_(player), panel_(panel), context_(std::move(context)) {
    workspace_.select(selected);
    if (selected != EventId::none && !panel) workspace_.prefer(TabbedCard::Tab::fields);
  }

  void draw(Frame& frame) override {
    if (panel_) return workspace_.draw_alone(frame, player_, *panel_);
    workspace_.draw(frame, player_, context_);
  }
  bool poll() override { return false; }

 private:
  Player& player_;
  std::optional<Panel> panel_;
  RunContext context_;
  Workspace workspace_;
};

// A lesson's picture has the panels of the latest page that its run has reached.
RunContext context_at(const std::optional<Lesson>& lesson, const Trace& trace, StepIndex step) {
  if (!lesson) return {.title = trace.program};
  Route route(*lesson);
  route.follow(trace);
  const Page* page = &lesson->pages.front();
  for (std::size_t number = 0; number < lesson->pages.size(); ++number) {
    if (route.page(number).step.value_or(SIZE_MAX) <= step) page = &lesson->pages[number];
  }
  RunContext context{.title = lesson->numbered_title(), .focus = page->focus};
  if (!page->panels.empty()) context.panels.emplace(page->panels.begin(), page->panels.end());
  return context;
}

PixelSize size_from(const std::string& argument) {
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

// The whole window is drawn at its real size when it can be, and scaled when it cannot.
Point window_layout(PixelSize size) {
  return {std::clamp(static_cast<float>(size.width), 1366.0F, 1680.0F),
          std::clamp(static_cast<float>(size.height), 768.0F, 940.0F)};
}

std::vector<StepIndex> frames_from(const ExportArguments& arguments, const Trace& trace) {
  const std::string& range = arguments.steps;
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
  if (steps.size() <= most_frames) return steps;
  throw Error(fmt::format("--steps {} would make {} pictures; the most is {}", range, steps.size(),
                          most_frames));
}

// Counted from 1 with no gaps, as video tools expect: heap.png gives heap-0001.png.
fs::path frame_file(fs::path file, std::size_t number) {
  return file.replace_filename(
      fmt::format("{}-{:04}{}", file.stem().string(), number, file.extension().string()));
}

EventId event_from(const std::string& name, const Trace& trace) {
  const EventId event = event_named(trace, name);
  if (name.empty() || event != EventId::none) return event;
  std::vector<std::string> names;
  for (const Identity& known : std::span(trace.events).subspan(1)) names.push_back(known.name);
  throw Error(fmt::format("this run has no event \"{}\". {}", name, suggestion(name, names)));
}

void export_pictures(const ExportArguments& arguments) {
  const std::optional<Panel> panel = panel_from(arguments.panel);
  const Point usual = panel ? description_of(*panel).size_alone.value * 2 : Point{1680, 940};
  const PixelSize size = arguments.size.empty()
                             ? PixelSize{static_cast<int>(usual.x), static_cast<int>(usual.y)}
                             : size_from(arguments.size);

  Player player(trace_from(arguments.trace));
  const Trace& trace = player.trace();
  const EventId selected = event_from(arguments.select, trace);
  const bool numbered = !arguments.steps.empty();
  const std::vector<StepIndex> steps =
      numbered ? frames_from(arguments, trace)
               : std::vector{arguments.step.empty() ? trace.opening_step
                                                    : step_from(arguments.step, trace)};

  std::vector<fs::path> files;
  for (std::size_t number = 1; number <= steps.size(); ++number) {
    files.push_back(numbered ? frame_file(arguments.output, number) : fs::path(arguments.output));
    require_replaceable(files.back(), OutputKind::picture);
  }

  const std::optional<Lesson> lesson = lesson_from(arguments.trace);
  Surface surface(PixelSize{640, 360}, false);
  for (std::size_t frame = 0; frame < steps.size(); ++frame) {
    const fs::path& file = files[frame];
    player.go_to(steps[frame]);
    StillScreen screen(player, panel, selected, context_at(lesson, trace, steps[frame]));
    screen.appearance.dark = arguments.theme == "dark";
    save_picture(surface, screen, size,
                 panel ? description_of(*panel).size_alone.value : window_layout(size), file);
    if (numbered) fmt::print("{}\tstep {}\n", file.string(), steps[frame]);
  }
}

void export_json(const ExportArguments& given) {
  if (!(given.step + given.steps + given.select + given.size + given.panel + given.theme).empty())
    throw Error("a .json file holds the whole run, and takes none of the flags for pictures");
  const Trace trace = trace_from(given.trace);
  OutputFile output(given.output, OutputKind::perfetto);
  write_perfetto(trace, output.stream());
  output.commit();
}

}  // namespace

void export_trace(const ExportArguments& arguments) {
  const std::string kind = lower_case(fs::path(arguments.output).extension().string());
  if (kind == ".png") return export_pictures(arguments);
  if (kind == ".json") return export_json(arguments);
  throw Error(fmt::format("cannot tell what to write from the name {}: end it in .png or .json",
                          arguments.output));
}

}  // namespace loopscope
