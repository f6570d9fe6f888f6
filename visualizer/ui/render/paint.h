// Draws a screen. The window and the site paint it with OpenGL; `serve` only lays it out.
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
  Images* images = nullptr;  // without them, an image's description is shown
};

// True if the atlas was built again.
bool prepare_fonts(Fonts& fonts, const Pass& pass);
// Leaves one frame in Dear ImGui's draw data.
void lay_out(Screen& screen, Fonts& fonts, const Pass& pass);

// Does both, and paints the frame into the frame buffer that is bound, after `clear` has filled
// that with a colour. `give_input` tells Dear ImGui the time and the state of the mouse.
void paint(Screen& screen, Fonts& fonts, const Pass& pass, void (*clear)(float, float, float),
           const std::function<void()>& give_input);

}  // namespace loopscope
