#pragma once

struct GLFWwindow;

namespace loopscope {

// Fills the monitor that a window is on, which may be a projector, and puts the window back.
class FullScreen {
 public:
  explicit FullScreen(GLFWwindow* window) : window_(window) {}

  void set(bool wanted);

 private:
  struct Area {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
  };

  void fill_monitor();

  GLFWwindow* window_;
  bool full_ = false;
  Area before_;
};

}  // namespace loopscope
