#include "ui/panels/timeline/axis.h"

#include <fmt/format.h>

#include <cmath>

#include "trace/words.h"

namespace loopscope {
namespace {

// 1, 2 or 5 times a power of ten.
double round_interval(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(std::max(least, 1.0))));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (power * factor >= least) return power * factor;
  }
  return power * 10;
}

std::string tick_text(const TimelineAxis& axis, std::int64_t position, double interval) {
  if (!axis.by_time) return number_text(position);
  if (position == 0) return "0 s";
  if (position < 1'000'000 || interval >= 1000) return time_text(Micros{position});
  return fmt::format("{}.{:06} s", position / 1'000'000, position % 1'000'000);
}

}  // namespace

StepIndex TimelineAxis::step_at(float at) const {
  const double place = position_at(at);
  if (!by_time) return static_cast<StepIndex>(std::clamp(place, 0.0, static_cast<double>(end - 1)));
  const auto first = trace->records.begin();
  const auto after = std::ranges::upper_bound(
      first, first + static_cast<std::ptrdiff_t>(end), place, {},
      [](const Record& record) { return static_cast<double>(record.time_us); });
  return static_cast<StepIndex>(std::max<std::ptrdiff_t>(after - first, 1) - 1);
}

Rect TimelineAxis::clear_of_cursor(Rect words, Rect room) const {
  constexpr float margin = 6;
  if (cursor < words.x || cursor > words.right()) return words;
  if (cursor + margin + words.width <= room.right()) {
    words.x = cursor + margin;
  } else if (cursor - margin - words.width >= room.x) {
    words.x = cursor - margin - words.width;
  }
  return words;
}

void draw_ruler(Canvas& canvas, const TimelineAxis& axis, Rect labels) {
  constexpr float least_pixels = 64;
  const double interval = round_interval(axis.span * least_pixels / axis.track.width);
  float free_from = labels.x - 20;
  for (auto tick = static_cast<std::int64_t>(std::ceil(axis.start / interval));
       static_cast<double>(tick) * interval <= axis.start + axis.span; ++tick) {
    const double position = static_cast<double>(tick) * interval;
    const float x = axis.x_at(position);
    canvas.line({x, axis.track.y}, {x, axis.track.bottom()}, with_alpha(canvas.theme.border, 0.7F));
    const std::string text = tick_text(axis, static_cast<std::int64_t>(position), interval);
    const Rect box =
        Rect::around({x, labels.centre().y}, canvas.width(text, Face::small), labels.height);
    if (labels.height == 0 || box.x < free_from || box.right() > labels.right()) continue;
    canvas.label(box, text, Face::small, canvas.theme.muted);
    free_from = box.right() + gap;
  }
}

}  // namespace loopscope
