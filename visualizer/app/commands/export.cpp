#include "app/commands/export.h"

#include <fmt/format.h>

#include <charconv>

#include "app/commands/arguments.h"
#include "model/error.h"
#include "model/words.h"
#include "views/workspace/workspace.h"
#include "window/picture.h"

namespace loopscope {
namespace {

constexpr int shortest_side = 16;
constexpr int longest_side = 8192;

class StillScreen : public Screen {
 public:
  StillScreen(Player& player, std::optional<Panel> panel) : player_(player), panel_(panel) {}

  void draw(Frame& frame) override {
    if (panel_) return workspace_.draw_alone(frame, player_, *panel_);
    workspace_.draw(frame, player_, {.title = player_.trace().program});
  }
  bool poll() override { return false; }

 private:
  Player& player_;
  std::optional<Panel> panel_;
  Workspace workspace_;
};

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

// The room that a panel needs, before it is scaled to the picture.
Point layout_of(Panel panel) {
  switch (panel) {
    case Panel::source: return {640, 480};
    case Panel::fields: return {600, 1000};
    case Panel::stack: return {600, 110};
    case Panel::loop: return {1200, 46};
    case Panel::sentence: return {900, 90};
    case Panel::findings: return {1000, 130};
    case Panel::timeline: return {1000, 150};
    case Panel::flags: return {480, 380};
    default: return {520, 320};
  }
}

// The whole window is drawn at its real size when it can be, and scaled when it cannot.
Point window_layout(PixelSize size) {
  return {std::clamp(static_cast<float>(size.width), 1366.0F, 1680.0F),
          std::clamp(static_cast<float>(size.height), 768.0F, 940.0F)};
}

}  // namespace

void export_trace(const ExportArguments& arguments) {
  if (lower_case(std::filesystem::path(arguments.output).extension().string()) != ".png") {
    throw Error(fmt::format("cannot tell what to write from the name {}: end it in .png",
                            arguments.output));
  }
  const std::optional<Panel> panel = panel_from(arguments.panel);
  const Point usual = panel ? layout_of(*panel) * 2 : Point{1680, 940};
  const PixelSize size = arguments.size.empty()
                             ? PixelSize{static_cast<int>(usual.x), static_cast<int>(usual.y)}
                             : size_from(arguments.size);

  Player player(trace_from(arguments.trace));
  player.go_to(arguments.step.empty() ? 0 : step_from(arguments.step, player.trace()));
  Surface surface(PixelSize{640, 360}, false);
  StillScreen screen(player, panel);
  screen.appearance.dark = arguments.theme == "dark";
  save_picture(surface, screen, size, panel ? layout_of(*panel) : window_layout(size),
               arguments.output);
}

}  // namespace loopscope
