#include "window/imgui_versions.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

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

void scale_mouse(GLFWwindow* window, float scale) {
  double x = 0;
  double y = 0;
  glfwGetCursorPos(window, &x, &y);
  const ImVec2 position{static_cast<float>(x) / scale, static_cast<float>(y) / scale};
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().MousePos = position;
#else
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // so that the last position counts
  ImGui::GetIO().AddMousePosEvent(position.x, position.y);
#endif
}

}  // namespace loopscope
