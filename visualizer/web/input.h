// Hands the page's pointer and keyboard to Dear ImGui and the screen.
#pragma once

#include <emscripten/val.h>

#include "ui/kit/frame.h"

namespace loopscope {

// Call once, when Dear ImGui has a context.
void set_up_input();

// Lets go of the keys of the last frame. True if any were down, so that this frame must show it.
bool release_keys();

// `scale` is how many of the page's CSS pixels make one of the layout's.
void take_pointer(const emscripten::val& event, float scale);

// A text field takes the key if one has the keyboard. Otherwise it is returned, if screens know it.
std::optional<KeyPress> take_key(const emscripten::val& event);

}  // namespace loopscope
