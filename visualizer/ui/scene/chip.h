// An event as it is drawn everywhere: its name on its colour.
#pragma once

#include <span>

#include "ui/scene/scene.h"

namespace loopscope {

inline constexpr float chip_height = 26;
inline constexpr float tall_chip_height = 42;  // with a note

struct Chip {
  EventId event;
  Seat seat = Seat::fixed;
  bool lit = false;                   // the present step changed it here
  std::string note;                   // a second line, if there is room
  std::optional<StepIndex> named_at;  // if it goes by the name that it had at an earlier step
  bool beside_its_fd = false;         // so that its name can do without the number
};

Colour event_colour(const Scene& scene, EventId event);
// A name, shortened to fit. What tells it from its twins is the last to go.
std::string shortened_name(const Canvas& canvas, const std::string& name, Face face, float room,
                           bool beside_its_fd = false);
std::string fitted_name(const Scene& scene, EventId event, Face face, float room,
                        bool beside_its_fd = false);
float chip_width(const Scene& scene, const Chip& chip);

// Returns true if it was clicked, which also selects it.
bool draw_chip(Scene& scene, Rect box, const Chip& chip);

// A linked list from the left of `row`: as many chips as fit, joined by arrows, then "+ 12 more".
// `total` is the length of the whole list, of which `chips` is the start.
void draw_chip_list(Scene& scene, Rect row, std::span<const Chip> chips, std::size_t total);

// Enough of a list's start to fill any row, as chips that are lit by steps about `topic`.
std::vector<Chip> chips_of(const Scene& scene, const EventList& list, Chain chain, Seat seat,
                           Topic topic);

// The innermost callback of this base that any thread is in.
std::optional<RunningCallback> running_callback(const Scene& scene, BaseId base);

std::string more_text(std::size_t count);  // "+ 9,985 more"

}  // namespace loopscope
