// What the library puts between a socket and the program: a bufferevent or a listener.
#pragma once

#include "ui/panels/connections/stations.h"

namespace loopscope {

// A bufferevent's lane has lines of captions below it.
inline constexpr float caption_height = 18;
float captions_height(const DirectionState& half);
// The width of the library's place, below which there is no room for its events.
inline constexpr float least_for_parts = 176;

// The frame around its parts. Its name goes in what is left of the row's title line.
void draw_library_frame(Scene& scene, Rect frame, ObjectId object);
void draw_library_name(Scene& scene, Rect line, ObjectId object);

// These stand in for draw_program_side.
void draw_bufferevent_lane(Scene& scene, const ConnectionLane& lane);
void draw_listener_lane(Scene& scene, const ConnectionLane& lane);
// This stands in for the far end and the kernel, where there is no socket.
void draw_socketless_side(Scene& scene, const ConnectionLane& lane);

// What the event callback is being told, or is about to be. Empty at other times.
std::string event_callback_text(const Scene& scene, ObjectId bufferevent);

// A bufferevent's input or output, with the watermarks, whose labels go below the box.
void draw_tank(Scene& scene, Rect box, const DirectionState& half, bool is_input, Colour colour);

}  // namespace loopscope
