// The pictures of the reactor's structures. Each draws its own card into a box.
#pragma once

#include "ui/scene/scene.h"

namespace loopscope {

void draw_heap(Scene& scene, Rect box);
void draw_queues(Scene& scene, Rect box);
void draw_signals(Scene& scene, Rect box);
void draw_descriptors(Scene& scene, Rect box);
void draw_flags(Scene& scene, Rect box);
void draw_evmap(Scene& scene, Rect box);  // the modern engine's descriptors
void draw_common_timeouts(Scene& scene, Rect box);
void draw_threads(Scene& scene, Rect box);

// A lamp for a descriptor, which is cut from the right of `row`.
void draw_readiness(Scene& scene, Rect& row, bool ready);

void draw_loop(Scene& scene, Rect box);
void draw_output(Scene& scene, Rect box);
void draw_sentence(Scene& scene, Rect box);
void draw_timeline(Scene& scene, Rect box);

// All the fields of the selected event, or of the base if none is, with no card around them.
void draw_fields(Scene& scene, Rect box);

}  // namespace loopscope
