// A text field whose arrow keys, Enter and Escape belong to the screen round it.
#pragma once

#include <optional>

#include "ui/kit/frame.h"

namespace loopscope {

// Returns such a key, if one was pressed in it. `focus` gives it the keyboard.
std::optional<Key> search_field(Canvas& canvas, Rect box, std::string& text, const char* hint,
                                bool focus);

}  // namespace loopscope
