#pragma once

#include "ui/scene/scene.h"

namespace loopscope {

// Says what of the run the trace lacks, if anything, in room that it cuts from the bottom of `box`.
void draw_gaps(Scene& scene, Rect& box);

}  // namespace loopscope
