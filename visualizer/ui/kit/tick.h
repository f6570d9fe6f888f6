#pragma once

#include "ui/kit/canvas.h"

namespace loopscope {

// The square of a tick box.
void draw_tick(Canvas& canvas, Point centre, bool ticked);
// The ring of one choice among several.
void draw_radio(Canvas& canvas, Point centre, bool chosen);

}  // namespace loopscope
