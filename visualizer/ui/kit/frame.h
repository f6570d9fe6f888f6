// What a screen is given each time it is drawn.
#pragma once

#include <optional>
#include <span>

#include "course/text/prose.h"
#include "ui/kit/canvas.h"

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
  f5,
  f11,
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
  bool full_screen = false;  // a wish, which the window or the browser grants

  bool operator==(const Appearance&) const = default;
};

struct FileToSave {
  std::string name;
  std::string bytes;
};

struct Frame {
  Canvas& canvas;
  Rect screen;
  Appearance& appearance;
  std::span<const KeyPress> keys;  // none while a text field has the keyboard
  float elapsed_seconds = 0;
  bool still = false;                // a picture is being taken, so nothing is animated
  std::vector<std::string> dropped;  // the paths of files let go over the window
  // A link that the user has clicked, for the application to follow once the screen is drawn.
  std::optional<ProseLink> followed;

  // What the screen asks for in return.
  bool presenting = false;  // large type, on the whole of the display
  std::optional<FileToSave> to_save;

  [[nodiscard]] bool pressed(KeyPress press) const {
    return std::ranges::find(keys, press) != keys.end();
  }
};

}  // namespace loopscope
