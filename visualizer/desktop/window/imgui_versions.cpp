#include "desktop/window/imgui_versions.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

namespace loopscope {

void hold_keys([[maybe_unused]] GLFWwindow* window, [[maybe_unused]] std::span<const int> pressed) {
#if IMGUI_VERSION_NUM < 18700
  ImGuiIO& io = ImGui::GetIO();
  io.KeyCtrl = io.KeyCtrl || std::ranges::count(pressed, GLFW_KEY_LEFT_CONTROL) +
                                     std::ranges::count(pressed, GLFW_KEY_RIGHT_CONTROL) >
                                 0;
  for (const int key : io.KeyMap) {
    if (key > 0)
      io.KeysDown[key] =
          glfwGetKey(window, key) == GLFW_PRESS || std::ranges::count(pressed, key) > 0;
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
