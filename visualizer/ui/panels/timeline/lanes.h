// The timeline's lanes. Each is drawn across the axis's track, at the height of `lane`.
#pragma once

#include "ui/panels/timeline/axis.h"

namespace loopscope {

void draw_thread_lane(Scene& scene, const Replay& run, const TimelineAxis& axis, Rect lane,
                      ThreadId thread);
void draw_client_lane(Scene& scene, const Replay& run, const TimelineAxis& axis, Rect lane,
                      std::size_t client);
void draw_event_lane(Scene& scene, const TimelineAxis& axis, Rect lane, EventId id);

// What the shapes mean, in rows that are cut from the top of `rest`.
void draw_legend(Scene& scene, Rect& rest, bool clients, bool events);

}  // namespace loopscope
