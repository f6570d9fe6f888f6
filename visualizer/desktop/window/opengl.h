// loopscope does not link OpenGL, so that the commands without a window run where there is none.
#pragma once

#include <GLFW/glfw3.h>

// One of OpenGL's functions, while there is a window.
#define LOOPSCOPE_GL(name) (reinterpret_cast<decltype(&(name))>(glfwGetProcAddress(#name)))
