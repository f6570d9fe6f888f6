// The functions that led to this step, from the outermost on.
#pragma once

#include "ui/scene/scene.h"

namespace loopscope {

// Marks the frames of the `watched` function. Returns the frame that was clicked, if any. Unless it
// is `whole`, a stack that does not fit leaves out its middle, and a click there sets `whole`.
std::optional<PlaceId> draw_call_stack(Scene& scene, Rect box, std::string_view watched,
                                       bool& whole);

// The same as a pile of frames, for the place of a source that is not known.
void draw_stack_pile(Scene& scene, Rect box);

}  // namespace loopscope
