// Draws a screen where nobody sees it.
#pragma once

#include "desktop/window/surface.h"

namespace loopscope {

// `layout` is the smallest size at which the screen looks right; it is scaled to the picture.
// Throws Error if the picture is too large to draw.
Bitmap take_picture(Surface& surface, Screen& screen, PixelSize size, Point layout);

// For a screen that works out its own size as it is drawn. Nothing is kept.
void draw_to_measure(Surface& surface, Screen& screen, float scale);

}  // namespace loopscope
