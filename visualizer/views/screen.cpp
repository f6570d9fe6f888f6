#include "views/screen.h"

#include <imgui.h>

#include "views/appearance.h"

namespace loopscope {

void draw_screen(Screen& screen, Fonts& fonts, std::span<const KeyPress> keys, bool still,
                 std::vector<ShownText>* shown) {
  const ImGuiIO& io = ImGui::GetIO();
  const Theme& theme = theme_for(screen.appearance.dark);
  apply_to_widgets(theme);
  Canvas canvas(fonts, theme, shown);
  // After a rest, the first frame must not use up a whole animation.
  constexpr float longest_frame = 0.1F;
  Frame frame{.canvas = canvas,
              .screen = {0, 0, io.DisplaySize.x, io.DisplaySize.y},
              .appearance = screen.appearance,
              .keys = keys,
              .elapsed_seconds = std::min(io.DeltaTime, longest_frame),
              .still = still};

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  ImGui::Begin("loopscope", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
  obey_appearance_keys(frame);
  screen.draw(frame);
  ImGui::End();
}

}  // namespace loopscope
