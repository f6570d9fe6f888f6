// Draws a screen with OpenGL. The window and the page in a browser both do it so.
#pragma once

#include <functional>
#include <vector>

#include "ui/kit/screen.h"

namespace loopscope {

// Pop-ups and scrolling areas take a few frames to find their size.
inline constexpr int frames_after_a_change = 4;

struct PixelSize {
  int width = 0;
  int height = 0;
};

struct Pass {
  PixelSize pixels;
  float scale = 1;  // pixels to each of the layout's
  std::span<const KeyPress> keys;
  bool still = false;
  std::vector<ShownText>* shown = nullptr;
};

// Draws one frame into the frame buffer that is bound. `give_input` tells Dear ImGui the time and
// the state of the mouse.
void paint(Screen& screen, Fonts& fonts, const Pass& pass, const std::function<void()>& give_input);

}  // namespace loopscope
