// What a screen is given each time it is drawn.
#pragma once

#include <span>

#include "views/canvas.h"

namespace loopscope {

// Keys that type something are their lower-case letter: Key{'c'}.
enum class Key : std::int16_t {
  left = 256,
  right,
  up,
  down,
  page_up,
  page_down,
  home,
  end,
  enter,
  escape,
};

struct KeyPress {
  Key key;
  bool shift = false;
  bool control = false;

  bool operator==(const KeyPress&) const = default;
};

struct Appearance {
  bool dark = false;
  float zoom = 1;

  bool operator==(const Appearance&) const = default;
};

struct Frame {
  Canvas& canvas;
  Rect screen;
  Appearance& appearance;
  std::span<const KeyPress> keys;  // none while a text field has the keyboard
  float elapsed_seconds = 0;
  bool still = false;  // a picture is being taken, so nothing is animated

  [[nodiscard]] bool pressed(KeyPress press) const {
    return std::ranges::find(keys, press) != keys.end();
  }
};

}  // namespace loopscope
