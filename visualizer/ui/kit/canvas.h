// Draws shapes and text into the current Dear ImGui window, and tells what the mouse does to them.
// All text goes through here, and is only ever text.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/fonts.h"
#include "ui/kit/geometry.h"
#include "ui/kit/images.h"
#include "ui/kit/theme.h"

struct ImDrawList;

namespace loopscope {

enum class Align : std::uint8_t { left, centre, right };

// A piece of text that a frame showed, for tests that read the window.
struct ShownText {
  std::string region;
  std::string text;
  Rect box;
  bool shortened = false;
};

class Canvas {
 public:
  Canvas(Fonts& fonts, const Theme& a_theme, std::vector<ShownText>* shown = nullptr,
         Images* images = nullptr)
      : theme(a_theme), fonts_(fonts), images_(images), shown_(shown) {}

  const Theme& theme;

  [[nodiscard]] float width(std::string_view text, Face face) const;
  [[nodiscard]] static float line_height(Face face) { return Fonts::height(face) + 4; }
  [[nodiscard]] ImFont* font(Face face) const { return fonts_.font(face); }
  // The longest start of the text that fits: at least one letter.
  [[nodiscard]] std::string_view fitting(std::string_view text, Face face, float room) const;
  // Breaks at newlines and spaces, and between Chinese characters.
  [[nodiscard]] std::vector<std::string_view> wrap(std::string_view text, Face face,
                                                   float room) const;
  [[nodiscard]] float paragraph_height(std::string_view text, Face face, float room) const;

  // One line with its top left corner here. Returns its width.
  float text(Point at, std::string_view text, Face face, Colour colour);
  // One line in the middle of the box's height, ending in "…" if it does not fit.
  void label(Rect box, std::string_view text, Face face, Colour colour, Align align = Align::left);
  // The first of these wordings that fits, or nothing. Returns the width that it took.
  float label_that_fits(Rect box, std::span<const std::string> wordings, Face face, Colour colour,
                        Align align = Align::left);
  // Wrapped lines from the top of the box, whose height is ignored. Returns their height.
  float paragraph(Rect box, std::string_view text, Face face, Colour colour,
                  Align align = Align::left);

  void fill(Rect box, Colour colour, float rounding = 0);
  void outline(Rect box, Colour colour, float rounding = 0, float thickness = 1);
  void box(Rect box, Colour inside, Colour edge, float rounding = 6, float thickness = 1);
  void dashed_outline(Rect box, Colour colour);
  void line(Point from, Point to, Colour colour, float thickness = 1);
  void dashed_line(Point from, Point to, Colour colour, float thickness = 1.5F);
  void arrow(Point from, Point to, Colour colour, float thickness = 1.5F);
  void curved_arrow(Point from, Point pull, Point to, Colour colour, float thickness = 1.5F);
  void triangle(Point a, Point b, Point c, Colour colour);
  void disc(Point centre, float radius, Colour colour);
  void ring(Point centre, float radius, Colour colour, float thickness = 1.5F);

  // In its own pixels. None if the file cannot be shown.
  [[nodiscard]] std::optional<Point> image_size(const std::filesystem::path& file) const;
  void image(Rect box, const std::filesystem::path& file);

  // These show a pointing hand, so ask them only of what can be pressed.
  [[nodiscard]] static bool hovered(Rect box);
  [[nodiscard]] static bool clicked(Rect box);
  [[nodiscard]] static bool visible(Rect box);
  [[nodiscard]] static Point mouse();

  // Names the part of the window that the text drawn next belongs to.
  void set_region(std::string_view name) { region_ = name; }
  // After the first, the second gives each text that has been drawn since.
  void keep_texts() { shown_ = shown_ != nullptr ? shown_ : &kept_; }
  [[nodiscard]] std::span<const ShownText> texts() const {
    return shown_ != nullptr ? *shown_ : kept_;
  }
  // While set, drawing goes above every panel and is not clipped.
  void set_on_top(bool on_top) { on_top_ = on_top; }

 private:
  [[nodiscard]] ImDrawList& list() const;
  void arrow_head(Point from, Point tip, Colour colour);

  Fonts& fonts_;
  Images* images_;
  std::vector<ShownText>* shown_;
  std::vector<ShownText> kept_;
  std::string region_;
  bool on_top_ = false;
};

}  // namespace loopscope
