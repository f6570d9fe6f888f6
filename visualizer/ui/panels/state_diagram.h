#pragma once

#include <span>

#include "ui/scene/scene.h"

namespace loopscope {

float state_diagram_height(const Scene& scene);

// The states that ev_flags can mean, with an event's present one and the move that led to it lit.
void draw_state_diagram(Scene& scene, Rect box, std::span<const FlagChange> changes);

}  // namespace loopscope
