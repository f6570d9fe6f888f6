#include "desktop/window/surface.h"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdlib>
#include <utility>

#include "desktop/window/imgui_versions.h"
#include "desktop/window/opengl.h"
#include "desktop/window/system_fonts.h"
#include "trace/error.h"

namespace loopscope {
namespace {

[[noreturn]] void fail_without(std::string_view what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  const std::string message = fmt::format(
      "there is no {} to open a window on ({}).\nTo use all of loopscope in a browser instead, "
      "run: loopscope serve\nTo write pictures or pages to print, put this before the command: "
      "xvfb-run -a\nThese commands need none: record, steps, state, lessons, check, exercise, "
      "grade, diagnose, new, site, and sheet in Markdown",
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

// From 3.4, GLFW prefers Wayland, where a window learns neither which monitor it is on nor, until
// it is shown, that monitor's scale. So X11 comes first, where there is one.
bool start_glfw() {
#ifdef GLFW_PLATFORM_X11
  if (std::getenv("DISPLAY") != nullptr) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    if (glfwInit() == GLFW_TRUE) return true;
    glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
  }
#endif
  return glfwInit() == GLFW_TRUE;
}

GLFWwindow* open_window(std::optional<PixelSize> size, bool visible) {
  if (!start_glfw()) fail_without("display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "loopscope");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "loopscope");
#endif
  const PixelSize chosen = size.value_or(comfortable_size());
  GLFWwindow* window = glfwCreateWindow(chosen.width, chosen.height, "loopscope", nullptr, nullptr);
  if (window == nullptr) fail_without("display with OpenGL 3");
  glfwSetWindowSizeLimits(window, 640, 510, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

TextureId make_texture(const Bitmap& bitmap) {
  GLuint texture = 0;
  LOOPSCOPE_GL(glGenTextures)(1, &texture);
  LOOPSCOPE_GL(glBindTexture)(GL_TEXTURE_2D, texture);
  LOOPSCOPE_GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum edge : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    LOOPSCOPE_GL(glTexParameteri)(GL_TEXTURE_2D, edge, GL_CLAMP_TO_EDGE);
  LOOPSCOPE_GL(glPixelStorei)(GL_UNPACK_ALIGNMENT, 1);
  LOOPSCOPE_GL(glTexImage2D)(GL_TEXTURE_2D, 0, GL_RGB, bitmap.width, bitmap.height, 0, GL_RGB,
                             GL_UNSIGNED_BYTE, bitmap.pixels.data());
  return texture;
}

void free_texture(TextureId texture) {
  LOOPSCOPE_GL(glDeleteTextures)(1, &texture);
}

Surface& surface_of(GLFWwindow* window) {
  return *static_cast<Surface*>(glfwGetWindowUserPointer(window));
}

// Fits every GLFW callback, whatever else it is given.
constexpr auto touch = [](GLFWwindow* window, auto...) { surface_of(window).touched = true; };

}  // namespace

Surface::Surface(std::optional<PixelSize> size, bool visible)
    : window_(open_window(size, visible)),
      fonts_(find_system_fonts()),
      images_({make_texture, free_texture}) {
  listen();
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window_, true);  // passes each event on to the callbacks above
  listen_to_keys();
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
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    touch(window);
    surface_of(window).dropped.assign(paths, paths + count);
  });
  glfwSetCursorPosCallback(window_, touch);
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int, int, int) {
    touch(window);
    surface_of(window).keyboard.add_click();
  });
  glfwSetScrollCallback(window_, touch);
  glfwSetFramebufferSizeCallback(window_, touch);
  glfwSetWindowRefreshCallback(window_, touch);
}

// In place of the back end, which is given each key in its turn.
void Surface::listen_to_keys() {
  glfwSetKeyCallback(window_,
                     [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
                       touch(window);
                       surface_of(window).keyboard.add_key(key, scancode, action, modifiers);
                     });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) {
    touch(window);
    surface_of(window).keyboard.add_letter(letter);
  });
}

void Surface::draw(Screen& screen, Pass pass) {
  pass.images = &images_;
  screen.dropped = std::exchange(dropped, {});
  const auto clear = [](float red, float green, float blue) {
    LOOPSCOPE_GL(glClearColor)(red, green, blue, 1);
    LOOPSCOPE_GL(glClear)(GL_COLOR_BUFFER_BIT);
  };
  paint(screen, fonts_, pass, clear, [&] {
    ImGui_ImplGlfw_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    if (pass.still) {
      io.ConfigFlags |= ImGuiConfigFlags_NoMouse;
    } else {
      scale_mouse(window_, pass.scale / io.DisplayFramebufferScale.x);
    }
  });
  touched = touched || input_is_queued();
}

}  // namespace loopscope
