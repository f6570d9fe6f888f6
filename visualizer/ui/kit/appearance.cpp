#include "ui/kit/appearance.h"

#include <cmath>

namespace loopscope {
namespace {

constexpr float zoom_step = 0.1F;

void zoom_by(Appearance& appearance, float change) {
  appearance.zoom = std::clamp(std::round((appearance.zoom + change) * 10) / 10, 0.8F, 2.0F);
}

// So that resizing the window seldom rebuilds the fonts.
float in_twentieths(float scale) {
  return std::max(std::floor(scale * 20 + 0.01F) / 20, 0.05F);
}

}  // namespace

void obey_appearance_keys(Frame& frame) {
  for (const KeyPress& press : frame.keys) {
    if (press == KeyPress{Key{'t'}}) frame.appearance.dark = !frame.appearance.dark;
    if (press.key == Key::f11) frame.appearance.full_screen = !frame.appearance.full_screen;
    if (!press.control) continue;
    if (press.key == Key{'='}) zoom_by(frame.appearance, zoom_step);
    if (press.key == Key{'-'}) zoom_by(frame.appearance, -zoom_step);
    if (press.key == Key{'0'}) frame.appearance.zoom = 1;
  }
}

void draw_appearance_items(Frame& frame, Popup& menu) {
  Appearance& appearance = frame.appearance;
  if (menu.tick_box(frame.canvas, "Dark theme", appearance.dark, "T"))
    appearance.dark = !appearance.dark;
  if (menu.tick_box(frame.canvas, "Full screen", appearance.full_screen, "F11"))
    appearance.full_screen = !appearance.full_screen;
  if (menu.item(frame.canvas, "Zoom in", "Ctrl +")) zoom_by(appearance, zoom_step);
  if (menu.item(frame.canvas, "Zoom out", "Ctrl -")) zoom_by(appearance, -zoom_step);
}

float scale_for(Point window, float zoom, bool folds) {
  // Past this size, more pixels make the picture larger rather than emptier.
  constexpr Point roomy{1680, 940};
  // The layout does not go below this size, so it limits the zoom.
  const Point tightest{folds ? 640.0F : 1000.0F, 560};
  const float natural = std::max(std::min(window.x / roomy.x, window.y / roomy.y), 1.0F);
  const float scale = std::min({natural * zoom, window.x / tightest.x, window.y / tightest.y});
  // Below it, a screen that folds becomes one column, as far as the smallest phone.
  constexpr Point phone{360, 300};
  const float least = std::min({zoom, 1.0F, window.x / phone.x, window.y / phone.y});
  return in_twentieths(folds ? std::max(scale, least) : scale);
}

float presenting_scale_for(Point window, float zoom) {
  // The least room in which the engine's source fits beside one picture.
  constexpr Point slide{912, 512};
  return in_twentieths(std::min(window.x / slide.x, window.y / slide.y) * std::min(zoom, 1.5F));
}

}  // namespace loopscope
