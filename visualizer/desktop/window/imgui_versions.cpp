#include "desktop/window/imgui_versions.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

#include <algorithm>

namespace loopscope {

void pass_key(GLFWwindow* window, int key, int scancode, int action, int modifiers) {
  ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, modifiers);
#if IMGUI_VERSION_NUM >= 18900
  // The back end has asked which modifiers are down now.
  if (action == GLFW_PRESS && key < GLFW_KEY_LEFT_SHIFT) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, (modifiers & GLFW_MOD_CONTROL) != 0);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, (modifiers & GLFW_MOD_SHIFT) != 0);
  }
#endif
}

bool input_is_queued() {
#if IMGUI_VERSION_NUM < 18700
  return false;
#else
  return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
#endif
}

void scale_mouse(GLFWwindow* window, float scale) {
  double x = 0;
  double y = 0;
  glfwGetCursorPos(window, &x, &y);
  const ImVec2 position{static_cast<float>(x) / scale, static_cast<float>(y) / scale};
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().MousePos = position;
#else
  // The back end has queued positions in the window's pixels. Ours goes before the clicks.
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  const auto is_move = [](const auto& event) { return event.Type == ImGuiInputEventType_MousePos; };
  queue.shrink(
      static_cast<int>(std::remove_if(queue.begin(), queue.end(), is_move) - queue.begin()));
  const int others = queue.size();
  ImGui::GetIO().AddMousePosEvent(position.x, position.y);
  std::rotate(queue.begin(), queue.begin() + others, queue.end());
#endif
}

}  // namespace loopscope
