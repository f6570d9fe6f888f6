#include "desktop/window/full_screen.h"

#include <GLFW/glfw3.h>

#include <span>
#include <utility>

namespace loopscope {
namespace {

GLFWmonitor* monitor_at(int x, int y) {
  int count = 0;
  GLFWmonitor** const monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
      return monitor;
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

void FullScreen::set(bool wanted) {
  if (std::exchange(full_, wanted) == wanted) return;
  if (wanted) return fill_monitor();
  glfwSetWindowMonitor(window_, nullptr, before_.x, before_.y, before_.width, before_.height,
                       GLFW_DONT_CARE);
}

void FullScreen::fill_monitor() {
  glfwGetWindowPos(window_, &before_.x, &before_.y);
  glfwGetWindowSize(window_, &before_.width, &before_.height);
  GLFWmonitor* monitor = monitor_at(before_.x + before_.width / 2, before_.y + before_.height / 2);
  const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
  if (!mode) return;
  // The projector keeps its picture while the instructor uses their own display.
  glfwSetWindowAttrib(window_, GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
}

}  // namespace loopscope
