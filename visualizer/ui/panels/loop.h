#pragma once

#include "ui/scene/scene.h"

namespace loopscope {

// A small loop with a dot for each phase, of which the present one is large.
void draw_loop_icon(Scene& scene, Point centre, float radius, const LoopState& loop);

}  // namespace loopscope
