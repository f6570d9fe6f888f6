// What the pictures of descriptors need of each other.
#pragma once

#include "ui/scene/scene.h"

namespace loopscope {

void draw_evmap(Scene& scene, Rect box);

// A lamp for whether a descriptor is ready for any of these conditions, cut from the right of
// `row`.
void draw_readiness(Scene& scene, Rect& row, int fd, int conditions);

// The descriptor that the present step is about, itself or through its event. -1 if there is none.
int subject_descriptor(const Scene& scene);

}  // namespace loopscope
