// Builds the window's frames for a run, with no display and no OpenGL.
#pragma once

#include <imgui.h>

#include "desktop/window/system_fonts.h"
#include "ui/kit/screen.h"
#include "ui/screens/run/run_activity.h"

namespace loopscope {

class UnseenRun final : public Screen {
 public:
  explicit UnseenRun(std::unique_ptr<Player> player) : activity_(std::move(player)) {
    do build_frame();  // until the search for mistakes has read the trace
    while (activity_.poll() || fonts().stale());
  }

  void build_frame() {
    fonts().prepare(1);
    ImGui::NewFrame();
    draw_screen(*this, fonts(), {}, false, nullptr);
    ImGui::Render();
  }
  void draw(Frame& frame) override { activity_.draw(frame); }
  bool poll() override { return activity_.poll(); }

 private:
  static Fonts& fonts() {
    static Fonts shared = [] {
      ImGui::CreateContext();
      ImGui::GetIO().IniFilename = nullptr;
      ImGui::GetIO().DisplaySize = {1920, 1080};
#if IMGUI_VERSION_NUM >= 19200
      ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
      return Fonts(find_system_fonts());
    }();
    return shared;
  }

  RunActivity activity_;
};

}  // namespace loopscope
