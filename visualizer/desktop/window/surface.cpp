#include "desktop/window/surface.h"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <utility>

#include "desktop/window/imgui_versions.h"
#include "desktop/window/keyboard.h"
#include "desktop/window/system_fonts.h"
#include "trace/error.h"

namespace loopscope {
namespace {

[[noreturn]] void fail_without(std::string_view what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  const std::string message = fmt::format(
      "there is no {} to open a window on ({}). These commands work without one: record, steps, "
      "state, lessons, check, exercise, grade, diagnose, sheet, new, site",
      what, reason != nullptr ? reason : "no reason was given");
  glfwTerminate();
  throw Error(message);
}

// The whole of a small monitor, and most of a large one.
PixelSize comfortable_size() {
  PixelSize size{1366, 768};
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &size.width, &size.height);
  }
  if (size.width <= 1920) return size;
  return {size.width * 4 / 5, size.height * 4 / 5};
}

GLFWwindow* open_window(std::optional<PixelSize> size, bool visible) {
  if (glfwInit() == GLFW_FALSE) fail_without("display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "loopscope");
  const PixelSize chosen = size.value_or(comfortable_size());
  GLFWwindow* window = glfwCreateWindow(chosen.width, chosen.height, "loopscope", nullptr, nullptr);
  if (window == nullptr) fail_without("display with OpenGL 3");
  glfwSetWindowSizeLimits(window, 640, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

Surface& surface_of(GLFWwindow* window) {
  return *static_cast<Surface*>(glfwGetWindowUserPointer(window));
}

// Fits every GLFW callback, whatever else it is given.
constexpr auto touch = [](GLFWwindow* window, auto...) { surface_of(window).touched = true; };

}  // namespace

Surface::Surface(std::optional<PixelSize> size, bool visible)
    : window_(open_window(size, visible)), fonts_(find_system_fonts()) {
  listen();
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window_, true);  // passes each event on to the callbacks above
  ImGui_ImplOpenGL3_Init("#version 130");
}

Surface::~Surface() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Surface::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetKeyCallback(window_,
                     [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
                       touch(window);
                       if (action == GLFW_RELEASE) return;
                       if (ImGui::GetIO().WantTextInput)
                         return surface_of(window).typed_.push_back(key);
                       if (const auto press = key_press_of(key, scancode, modifiers))
                         surface_of(window).keys.push_back(*press);
                     });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    touch(window);
    surface_of(window).dropped.assign(paths, paths + count);
  });
  glfwSetCharCallback(window_, touch);
  glfwSetCursorPosCallback(window_, touch);
  glfwSetMouseButtonCallback(window_, touch);
  glfwSetScrollCallback(window_, touch);
  glfwSetFramebufferSizeCallback(window_, touch);
  glfwSetWindowRefreshCallback(window_, touch);
}

void Surface::draw(Screen& screen, const Pass& pass) {
  screen.dropped = std::exchange(dropped, {});
  paint(screen, fonts_, pass, [&] {
    ImGui_ImplGlfw_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    if (pass.still) {
      io.ConfigFlags |= ImGuiConfigFlags_NoMouse;
    } else {
      scale_mouse(window_, pass.scale / io.DisplayFramebufferScale.x);
    }
    hold_keys(window_, std::exchange(typed_, {}));
  });
  touched = touched || input_is_queued();
}

}  // namespace loopscope
