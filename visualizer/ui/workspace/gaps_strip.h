#pragma once

#include "ui/scene/scene.h"

namespace loopscope {

// Says what of the run the trace lacks, if anything, in room that it cuts from the bottom of `box`.
// A program that is known to do without libevent lacks nothing by that.
void draw_gaps(Scene& scene, Rect& box, bool without_libevent);

}  // namespace loopscope
