// Positions are in pixels of the window before zooming.
#pragma once

#include <algorithm>

namespace loopscope {

struct Point {
  float x = 0;
  float y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
  bool operator==(const Point&) const = default;
};

struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  static Rect around(Point centre, float wide, float high) {
    return {centre.x - wide / 2, centre.y - high / 2, wide, high};
  }

  [[nodiscard]] float right() const { return x + width; }
  [[nodiscard]] float bottom() const { return y + height; }
  [[nodiscard]] Point top_left() const { return {x, y}; }
  [[nodiscard]] Point bottom_right() const { return {right(), bottom()}; }
  [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] Point left_middle() const { return {x, centre().y}; }
  [[nodiscard]] Point right_middle() const { return {right(), centre().y}; }
  [[nodiscard]] Point top_middle() const { return {centre().x, y}; }
  [[nodiscard]] Point bottom_middle() const { return {centre().x, bottom()}; }

  [[nodiscard]] Rect inset(float across, float down) const {
    return {x + across, y + down, width - 2 * across, height - 2 * down};
  }
  [[nodiscard]] Rect inset(float margin) const { return inset(margin, margin); }
  [[nodiscard]] Rect with_height(float high) const { return around(centre(), width, high); }
  [[nodiscard]] bool contains(Point point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }

  // Each cuts a strip off one side and returns it. `gap` more is cut and thrown away.
  Rect cut_top(float size, float gap = 0) {
    const Rect strip{x, y, width, size};
    y += size + gap;
    height -= size + gap;
    return strip;
  }
  Rect cut_bottom(float size, float gap = 0) {
    height -= size + gap;
    return {x, bottom() + gap, width, size};
  }
  Rect cut_left(float size, float gap = 0) {
    const Rect strip{x, y, size, height};
    x += size + gap;
    width -= size + gap;
    return strip;
  }
  Rect cut_right(float size, float gap = 0) {
    width -= size + gap;
    return {right() + gap, y, size, height};
  }

  bool operator==(const Rect&) const = default;
};

}  // namespace loopscope
