// What the two engines' pictures of descriptors need of each other.
#pragma once

#include "ui/scene/scene.h"

namespace loopscope {

void draw_evmap(Scene& scene, Rect box);

// A lamp for a descriptor, which is cut from the right of `row`.
void draw_readiness(Scene& scene, Rect& row, bool ready);

}  // namespace loopscope
