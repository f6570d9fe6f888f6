// The window's own buttons, cards, menus and scrolling areas.
#pragma once

#include <string>

#include "ui/kit/canvas.h"

namespace loopscope {

inline constexpr float gap = 8;
inline constexpr float padding = 12;
inline constexpr float button_height = 32;

enum class Look : std::uint8_t { plain, primary, chosen, quiet, disabled };
enum class Icon : std::uint8_t { none, back, forward, pause, down };

float button_width(const Canvas& canvas, std::string_view label, Icon icon = Icon::none);
bool button(Canvas& canvas, Rect box, std::string_view label, Look look = Look::plain,
            Icon icon = Icon::none);

// A word on a coloured pill, at the left of `row`, which it is cut from.
Rect badge(Canvas& canvas, Rect& row, std::string_view text, Colour ink, Colour wash);

// A tab at the left of `row`, which it is cut from.
bool tab(Canvas& canvas, Rect& row, std::string_view label, bool chosen);

// Returns true when Enter is pressed in it.
bool text_field(Canvas& canvas, Rect box, const char* id, std::string& text, const char* hint);

// Repeats what is also shown elsewhere, such as a button's key, while the mouse rests on the box.
void hint(Canvas& canvas, Rect box, std::string_view text);

void card(Canvas& canvas, Rect box, bool lit = false);

// A "?" at the right of `row`, which it is cut from, that opens the text.
void help_button(Canvas& canvas, Rect& row, std::string_view title, std::string_view help);

struct PanelHeading {
  std::string_view title;
  std::string_view field;  // what it shows, in libevent's words
  std::string_view help;
  bool lit = false;
};

// Draws a card with a heading and returns the room inside.
Rect panel_card(Canvas& canvas, Rect box, const PanelHeading& heading);

// What an empty panel means, in the middle of it.
void empty_note(Canvas& canvas, Rect box, std::string_view text);

// Lets the user drag the gap between two panels. Returns how far it moved in this frame.
float splitter(const char* id, Rect between);

// Keeps the scroll areas and pop-ups of one panel apart from another's.
class IdScope {
 public:
  explicit IdScope(std::string_view name);
  IdScope(const IdScope&) = delete;
  IdScope& operator=(const IdScope&) = delete;
  ~IdScope();
};

// Clips to a box, and scrolls when what is drawn is taller. Cut what you draw from the top of
// `rest`: how far it has moved at the end is the height of the contents.
class ScrollArea {
 public:
  ScrollArea(const char* id, Rect box, bool sideways = false);
  ScrollArea(const ScrollArea&) = delete;
  ScrollArea& operator=(const ScrollArea&) = delete;
  ~ScrollArea();

  // Scrolls, from the next frame on, just far enough to show this part of the contents.
  void reveal(Rect part) const;
  void scroll_by(float distance) const;
  void scroll_to(float distance_from_top) const;

  Rect rest;
  float content_width = 0;  // for scrolling sideways

 private:
  Rect box_;
  Point origin_;
};

// A pop-up below `anchor`, which opens when `open` is true and closes on a click elsewhere. Draw
// into it as into a ScrollArea.
class Popup {
 public:
  Popup(const char* id, bool open, Rect anchor, float width);
  Popup(const Popup&) = delete;
  Popup& operator=(const Popup&) = delete;
  ~Popup();

  explicit operator bool() const { return showing_; }
  static void close();

  // Rows of a menu. An item closes the menu; a tick box leaves it open.
  bool item(Canvas& canvas, std::string_view label, std::string_view key = {});
  bool tick_box(Canvas& canvas, std::string_view label, bool ticked, std::string_view key = {});
  void caption(Canvas& canvas, std::string_view text);

  Rect rest;

 private:
  bool row(Canvas& canvas, std::string_view label, std::string_view key, float indent);

  Rect outer_;
  bool showing_ = false;
};

}  // namespace loopscope
