// Keys, in the order they came. Whether one is typed or is a shortcut is decided when its turn
// comes, since the key before it may have opened or closed a text field.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "ui/kit/frame.h"

struct GLFWwindow;

namespace loopscope {

class Keyboard {
 public:
  // As GLFW reports them.
  void add_key(int key, int scancode, int action, int modifiers);
  void add_letter(char32_t letter);
  // A click may open a field too, so later keys wait for the frame after it.
  void add_click();

  // Hands Dear ImGui one frame's worth. Returns the shortcut among them, if there is one.
  std::optional<KeyPress> deliver(GLFWwindow* window);
  [[nodiscard]] bool has_more() const { return !strokes_.empty(); }

 private:
  struct Stroke {
    int key = -1;  // GLFW_KEY_UNKNOWN
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
    std::u32string letters;
    bool is_click = false;
  };

  std::deque<Stroke> strokes_;
};

}  // namespace loopscope
