// What differs between Dear ImGui 1.86 and 1.92, and the uses of its internals.
#pragma once

#include <string_view>

namespace loopscope {

// Before 1.92 every letter is drawn into the atlas ahead of time, at one size.
bool fonts_are_baked();
void finish_atlas(float density);

// As of the frame that was last drawn. ImGuiIO::WantTextInput lags behind that.
bool field_has_keyboard();

// Removes the first letter of some UTF-8 and returns it.
char32_t take_letter(std::string_view& text);

}  // namespace loopscope
