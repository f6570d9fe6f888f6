// A GLFW window with Dear ImGui set up in it. There can be one at a time.
#pragma once

#include <optional>
#include <vector>

#include "desktop/window/keyboard.h"
#include "ui/render/paint.h"

struct GLFWwindow;

namespace loopscope {

class Surface {
 public:
  // Throws Error when there is no display. A size of nothing suits the monitor.
  Surface(std::optional<PixelSize> size, bool visible);
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  ~Surface();

  // Draws one frame into the frame buffer that is bound.
  void draw(Screen& screen, Pass pass);

  // Whether the last frame lacked some letters, which the next will have.
  [[nodiscard]] bool incomplete() const { return fonts_.stale(); }
  [[nodiscard]] GLFWwindow* window() const { return window_; }

  // Input since these were last reset.
  Keyboard keyboard;
  std::vector<std::string> dropped;
  bool touched = false;

 private:
  void listen();
  void listen_to_keys();

  GLFWwindow* window_;
  Fonts fonts_;
  Images images_;
};

}  // namespace loopscope
