// Turns one frame's keys into edits.
#pragma once

#include "ui/editor/text_buffer.h"
#include "ui/kit/frame.h"

namespace loopscope {

// These read Dear ImGui's input, with the repeats of a key that is held down.
enum class EditKey : std::uint8_t { up, down, page_up, page_down, enter, tab, escape };
bool edit_key_pressed(EditKey key);
bool shift_is_down();

enum class Clipping : std::uint8_t { copy, cut, paste };
// With nothing selected, the cursor's line is copied or cut. Returns why a paste was refused.
std::optional<std::string> use_clipboard(TextBuffer& buffer, Clipping action,
                                         bool one_line = false);

// What any text field does: typing, erasing, moving along a line, the clipboard and undo. The
// `shortcuts` are the frame's own. Returns why a paste was refused.
std::optional<std::string> obey_field_keys(TextBuffer& buffer, std::span<const KeyPress> shortcuts,
                                           bool one_line);

}  // namespace loopscope
