// What differs between the GLFW back ends of Dear ImGui 1.86 and 1.92.
#pragma once

struct GLFWwindow;

namespace loopscope {

// Gives the back end a key that GLFW may have reported some frames ago.
void pass_key(GLFWwindow* window, int key, int scancode, int action, int modifiers);

// From 1.87 on, quick clicks and keys are spread over the frames that follow.
bool input_is_queued();

// Call after the GLFW back end's NewFrame. Dear ImGui then sees the mouse in the layout's pixels.
void scale_mouse(GLFWwindow* window, float scale);

}  // namespace loopscope
