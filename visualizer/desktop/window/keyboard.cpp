#include "desktop/window/keyboard.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <cctype>

#include "desktop/window/imgui_versions.h"
#include "ui/kit/imgui_versions.h"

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

std::optional<KeyPress> key_press_of(int glfw_key, int scancode, int action, int modifiers) {
  if (action == GLFW_RELEASE) return std::nullopt;
  const std::optional<Key> key = key_of(glfw_key, scancode);
  if (!key || (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return std::nullopt;
  return KeyPress{*key, (modifiers & GLFW_MOD_SHIFT) != 0, (modifiers & GLFW_MOD_CONTROL) != 0,
                  action == GLFW_REPEAT};
}

// Enter, Backspace, an arrow, Ctrl-A and their like.
bool edits(int glfw_key, int modifiers) {
  return glfw_key < GLFW_KEY_LEFT_SHIFT &&
         (glfw_key >= GLFW_KEY_ESCAPE || (modifiers & GLFW_MOD_CONTROL) != 0);
}

}  // namespace

void Keyboard::add_key(int key, int scancode, int action, int modifiers) {
  // Repeats that no frame has had time for are dropped, so that a held key stops when it is let go.
  if (!field_has_keyboard())
    std::erase_if(strokes_, [](const Stroke& stroke) { return stroke.action == GLFW_REPEAT; });
  strokes_.push_back({key, scancode, action, modifiers});
}

// It belongs to the key just pressed, unless an input method made it.
void Keyboard::add_letter(char32_t letter) {
  if (strokes_.empty() || strokes_.back().action == GLFW_RELEASE) strokes_.emplace_back();
  strokes_.back().letters += letter;
}

void Keyboard::add_click() {
  strokes_.push_back({.is_click = true});
}

// A shortcut or an editing key has a frame to itself, so that it acts on what came before.
std::optional<KeyPress> Keyboard::deliver(GLFWwindow* window) {
  const bool typing = field_has_keyboard();
  for (bool typed = false; !strokes_.empty();) {
    const Stroke stroke = strokes_.front();
    std::optional<KeyPress> shortcut =
        key_press_of(stroke.key, stroke.scancode, stroke.action, stroke.modifiers);
    if (shortcut && typing && !shortcut->works_in_fields()) shortcut.reset();
    const bool alone = shortcut || (typing && edits(stroke.key, stroke.modifiers));
    if (alone && typed) break;

    strokes_.pop_front();
    if (stroke.key != GLFW_KEY_UNKNOWN)
      pass_key(window, stroke.key, stroke.scancode, stroke.action, stroke.modifiers);
    if (typing) {
      for (const char32_t letter : stroke.letters) ImGui::GetIO().AddInputCharacter(letter);
      typed = typed || !stroke.letters.empty();
    }
    if (alone || stroke.is_click) return shortcut;
  }
  return std::nullopt;
}

}  // namespace loopscope
