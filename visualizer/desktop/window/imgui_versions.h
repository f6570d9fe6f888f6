// What differs between the GLFW back ends of Dear ImGui 1.86 and 1.92.
#pragma once

#include <span>

struct GLFWwindow;

namespace loopscope {

// Before 1.87, a key that goes down and up between two frames is lost. This makes it count.
void hold_keys(GLFWwindow* window, std::span<const int> pressed);

// From 1.87 on, quick clicks and keys are spread over the frames that follow.
bool input_is_queued();

// Call after the GLFW back end's NewFrame. Dear ImGui then sees the mouse in the layout's pixels.
void scale_mouse(GLFWwindow* window, float scale);

}  // namespace loopscope
