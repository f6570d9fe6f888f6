#pragma once

#include "ui/scene/scene.h"

namespace loopscope {

// All the fields of the selected event, or of the base if none is, with no card around them.
void draw_fields(Scene& scene, Rect box);

}  // namespace loopscope
