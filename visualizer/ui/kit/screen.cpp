#include "ui/kit/screen.h"

#include <imgui.h>

#include <utility>

#include "ui/kit/appearance.h"
#include "ui/kit/imgui_versions.h"

namespace loopscope {

float Screen::scale_in(Point window) const {
  return presenting_ ? presenting_scale_for(window, appearance.zoom)
                     : scale_for(window, appearance.zoom, folds);
}

void Screen::set_presenting(bool presenting) {
  if (presenting == presenting_) return;
  presenting_ = presenting;
  if (presenting) was_full_screen_ = appearance.full_screen;
  if (presenting) zoom_before_ = appearance.zoom;
  appearance.zoom = presenting ? 1 : zoom_before_;
  appearance.full_screen = presenting || was_full_screen_;
}

void draw_screen(Screen& screen, Fonts& fonts, std::span<const KeyPress> keys, bool still,
                 std::vector<ShownText>* shown, Images* images) {
  if (images != nullptr) images->prepare();
  const ImGuiIO& io = ImGui::GetIO();
  const Theme& theme = theme_for(screen.appearance.dark);
  apply_to_widgets(theme);
  Canvas canvas(fonts, theme, shown, images);
  // After a rest, the first frame must not use up a whole animation.
  constexpr float longest_frame = 0.1F;
  Frame frame{.canvas = canvas,
              .screen = {0, 0, io.DisplaySize.x, io.DisplaySize.y},
              .appearance = screen.appearance,
              .keys = keys,
              .elapsed_seconds = std::min(io.DeltaTime, longest_frame),
              .still = still,
              .animated = screen.animated && !still,
              .dropped = std::exchange(screen.dropped, {})};

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("loopscope", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
  if (frame.pressed({Key::escape}) && close_popups()) frame.keys = {};
  obey_appearance_keys(frame);
  screen.draw(frame);
  screen.set_presenting(frame.presenting);
  screen.folds = frame.folds;
  ImGui::End();

  // A pop-up is measured, then drawn, and only then can its field be given the keyboard.
  constexpr int frames_to_open_field = 6;
  int& waiting = screen.frames_to_await_field;
  waiting = frame.opens_field      ? frames_to_open_field
            : field_has_keyboard() ? 0
                                   : std::max(waiting - 1, 0);
}

}  // namespace loopscope
