// What a screen is given each time it is drawn.
#pragma once

#include <optional>
#include <span>

#include "course/text/prose.h"
#include "ui/kit/canvas.h"
#include "ui/kit/imgui_versions.h"
#include "ui/kit/user_store.h"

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
  bool repeated = false;  // because the key is held down

  bool operator==(const KeyPress& other) const {
    return key == other.key && shift == other.shift && control == other.control;
  }
  // Save and quit. In the editor, find, undo, redo, commenting out and zooming too.
  [[nodiscard]] bool works_in_fields() const {
    const std::string_view letters = editor_has_keyboard() ? "sqfzy/=-0" : "sq";
    return control && key < Key::left &&
           letters.find(static_cast<char>(key)) != std::string_view::npos;
  }
};

struct Appearance {
  bool dark = false;
  float zoom = 1;
  bool full_screen = false;  // a wish, which the window or the browser grants

  bool operator==(const Appearance&) const = default;
};

struct Frame {
  Canvas& canvas;
  Rect screen;
  Appearance& appearance;
  std::span<const KeyPress> keys;  // a text field takes nearly all, if it has the keyboard
  float elapsed_seconds = 0;
  bool still = false;                // a picture is being taken
  bool animated = true;              // things glide to their new places
  std::vector<std::string> dropped;  // the paths of files let go over the window
  // A link that the user has clicked, for the application to follow once the screen is drawn.
  std::optional<ProseLink> followed;
  UserStore* store = nullptr;  // none for a picture
  // Names the run on show from one day to the next. Empty for a recording, whose contents name it.
  std::string run_key;

  // What the screen asks for in return.
  bool presenting = false;   // large type, on the whole of the display
  bool folds = false;        // it suits a narrow window, and need not be shrunk to fit one
  bool opens_field = false;  // a text field is about to take the keyboard

  [[nodiscard]] bool pressed(KeyPress press) const {
    return std::ranges::find(keys, press) != keys.end();
  }
};

}  // namespace loopscope
