#include "ui/render/paint.h"

#include <GL/gl.h>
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

void paint(Screen& screen, Fonts& fonts, const Pass& pass,
           const std::function<void()>& give_input) {
  // Larger letters would not fit in one texture, so a poster's are stretched.
  constexpr float finest_letters = 8;
  const bool rebuilt = fonts.prepare(std::min(pass.scale, finest_letters));
  ImGui_ImplOpenGL3_NewFrame();
  if (rebuilt) upload_font_atlas();
  give_input();

  ImGuiIO& io = ImGui::GetIO();
  // A hair larger, so that multiplying back never rounds down to a pixel less.
  io.DisplaySize = {(static_cast<float>(pass.pixels.width) + 0.01F) / pass.scale,
                    (static_cast<float>(pass.pixels.height) + 0.01F) / pass.scale};
  io.DisplayFramebufferScale = {pass.scale, pass.scale};

  ImGui::NewFrame();
  draw_screen(screen, fonts, pass.keys, pass.still, pass.shown);
  ImGui::Render();
  const ImVec4 backdrop = ImGui::GetStyle().Colors[ImGuiCol_WindowBg];
  glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace loopscope
