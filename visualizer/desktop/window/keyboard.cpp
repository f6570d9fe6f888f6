#include "desktop/window/keyboard.h"

#include <GLFW/glfw3.h>

#include <cctype>

namespace loopscope {
namespace {

std::optional<Key> key_of(int glfw_key, int scancode) {
  switch (glfw_key) {
    case GLFW_KEY_LEFT: return Key::left;
    case GLFW_KEY_RIGHT: return Key::right;
    case GLFW_KEY_UP: return Key::up;
    case GLFW_KEY_DOWN: return Key::down;
    case GLFW_KEY_PAGE_UP: return Key::page_up;
    case GLFW_KEY_PAGE_DOWN: return Key::page_down;
    case GLFW_KEY_HOME: return Key::home;
    case GLFW_KEY_END: return Key::end;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return Key::enter;
    case GLFW_KEY_ESCAPE: return Key::escape;
    case GLFW_KEY_F5: return Key::f5;
    case GLFW_KEY_F11: return Key::f11;
    case GLFW_KEY_KP_ADD: return Key{'='};
    case GLFW_KEY_KP_SUBTRACT: return Key{'-'};
    default: break;
  }
  // A letter is the one printed on the key, whatever the keyboard's layout.
  const char* name = glfwGetKeyName(glfw_key, scancode);
  if (name != nullptr && name[0] >= 'a' && name[0] <= 'z') return static_cast<Key>(name[0]);
  if (glfw_key < GLFW_KEY_SPACE || glfw_key > GLFW_KEY_GRAVE_ACCENT) return std::nullopt;
  return static_cast<Key>(std::tolower(glfw_key));
}

}  // namespace

std::optional<KeyPress> key_press_of(int glfw_key, int scancode, int modifiers) {
  const std::optional<Key> key = key_of(glfw_key, scancode);
  if (!key || (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return std::nullopt;
  return KeyPress{*key, (modifiers & GLFW_MOD_SHIFT) != 0, (modifiers & GLFW_MOD_CONTROL) != 0};
}

}  // namespace loopscope
