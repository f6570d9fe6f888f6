// What differs between the GLFW and OpenGL back ends of Dear ImGui 1.86 and 1.92.
#pragma once

struct GLFWwindow;

namespace loopscope {

void upload_font_atlas();

// Call after the GLFW back end's NewFrame. Dear ImGui then sees the mouse in the layout's pixels.
void scale_mouse(GLFWwindow* window, float scale);

}  // namespace loopscope
