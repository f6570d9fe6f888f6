#pragma once

#include <array>
#include <cstdint>

namespace loopscope {

using Colour = std::uint32_t;  // packed as Dear ImGui packs them

constexpr Colour rgb(std::uint32_t hex) {
  return 0xff000000 | (hex & 0xff) << 16 | (hex & 0xff00) | hex >> 16;
}

constexpr Colour with_alpha(Colour colour, float alpha) {
  return (colour & 0x00ffffff) | static_cast<std::uint32_t>(alpha * 255) << 24;
}

struct Theme {
  Colour backdrop, card, well, border, hover;
  Colour text, muted, faint;
  Colour primary, primary_wash, on_primary;  // what can be pressed or is chosen
  Colour accent, accent_wash;                // what just changed, and nothing else
  Colour good, good_wash, bad, bad_wash;
  Colour comment, keyword, literal, constant;  // in source code
  Colour library_event, on_event;
  std::array<Colour, 8> events;
};

const Theme& theme_for(bool dark);

// Makes Dear ImGui's own widgets (text fields, scroll bars, pop-ups) match.
void apply_to_widgets(const Theme& theme);

}  // namespace loopscope
