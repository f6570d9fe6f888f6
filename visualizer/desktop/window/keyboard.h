#pragma once

#include <optional>

#include "ui/kit/frame.h"

namespace loopscope {

// A GLFW key event, if it is one that screens know.
std::optional<KeyPress> key_press_of(int glfw_key, int scancode, int modifiers);

}  // namespace loopscope
