#include "ui/render/paint.h"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

namespace loopscope {
namespace {

// From 1.92, the back end does it as letters are needed.
void upload_font_atlas() {
#if IMGUI_VERSION_NUM < 19200
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

}  // namespace

bool prepare_fonts(Fonts& fonts, const Pass& pass) {
  // Larger letters would not fit in one texture, so a poster's are stretched.
  constexpr float finest_letters = 8;
  return fonts.prepare(std::min(pass.scale, finest_letters));
}

void lay_out(Screen& screen, Fonts& fonts, const Pass& pass) {
  ImGuiIO& io = ImGui::GetIO();
  // A hair larger, so that multiplying back never rounds down to a pixel less.
  io.DisplaySize = {(static_cast<float>(pass.pixels.width) + 0.01F) / pass.scale,
                    (static_cast<float>(pass.pixels.height) + 0.01F) / pass.scale};
  io.DisplayFramebufferScale = {pass.scale, pass.scale};

  ImGui::NewFrame();
  draw_screen(screen, fonts, pass.keys, pass.still, pass.shown, pass.images);
  ImGui::Render();
}

void paint(Screen& screen, Fonts& fonts, const Pass& pass, void (*clear)(float, float, float),
           const std::function<void()>& give_input) {
  const bool rebuilt = prepare_fonts(fonts, pass);
  ImGui_ImplOpenGL3_NewFrame();
  if (rebuilt) upload_font_atlas();
  give_input();
  lay_out(screen, fonts, pass);
  const ImVec4 backdrop = ImGui::GetStyle().Colors[ImGuiCol_WindowBg];
  clear(backdrop.x, backdrop.y, backdrop.z);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace loopscope
