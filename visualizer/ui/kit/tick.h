#pragma once

#include "ui/kit/canvas.h"

namespace loopscope {

// The square of a tick box.
void draw_tick(Canvas& canvas, Point centre, bool ticked);

}  // namespace loopscope
