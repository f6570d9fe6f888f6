// What differs between Dear ImGui 1.86 and 1.92, and the uses of its internals.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/geometry.h"

namespace loopscope {

// Before 1.92 every letter is drawn into the atlas ahead of time, at one size.
bool fonts_are_baked();
void finish_atlas(float density);

// As of the frame that was last drawn. ImGuiIO::WantTextInput lags behind that.
bool field_has_keyboard();
bool editor_has_keyboard();
// The editor calls this in each frame after which it is to get the keys, as a text field would.
void claim_keyboard();
// Where an input method should show what is being composed.
void place_input_method(Point caret, float line_height);

// `key` is an ImGuiKey. A key that is held down repeats.
bool named_key_pressed(int key);
bool keypad_enter_pressed();
// What has been typed for this frame, a letter of UTF-8 at a time.
std::vector<std::string> take_typed_letters();

// True if any was open.
bool close_popups();

// An ImTextureID is a pointer before 1.91.4, and then a number.
template <typename Handle>
Handle texture_handle(std::uintptr_t texture) {
  if constexpr (std::is_pointer_v<Handle>) {
    return std::bit_cast<Handle>(texture);
  } else {
    return texture;
  }
}

// For a context whose frames are never rendered.
void do_without_renderer();

// Removes the first letter of some UTF-8 and returns it.
char32_t take_letter(std::string_view& text);

}  // namespace loopscope
