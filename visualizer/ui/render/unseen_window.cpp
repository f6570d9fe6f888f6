#include "ui/render/unseen_window.h"

#include <imgui.h>

#include <cfloat>
#include <utility>

#include "ui/kit/imgui_versions.h"
#include "ui/render/paint.h"

namespace loopscope {

UnseenWindow::UnseenWindow(FontFiles fonts, Point size) : fonts_(std::move(fonts)) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().DisplaySize = {size.x, size.y};
  do_without_renderer();
}

UnseenWindow::~UnseenWindow() {
  ImGui::DestroyContext();
}

void UnseenWindow::draw(Screen& screen) {
  screen.poll();
  fonts_.prepare(1);
  shown_.clear();
  ImGui::NewFrame();
  draw_screen(screen, fonts_, {}, true, &shown_, &images_);
  ImGui::EndFrame();
}

void UnseenWindow::settle(Screen& screen) {
  for (int frame = 0; frame < frames_after_a_change || fonts_.stale(); ++frame) draw(screen);
}

void UnseenWindow::click(Screen& screen, Point at) {
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {at.x, at.y};
  for (const bool down : {false, true, false}) {
    io.MouseDown[ImGuiMouseButton_Left] = down;
    draw(screen);
  }
  io.MousePos = {-FLT_MAX, -FLT_MAX};
  settle(screen);
}

}  // namespace loopscope
