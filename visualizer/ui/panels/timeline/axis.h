// Where the steps of a run fall along the timeline.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "ui/scene/scene.h"

namespace loopscope {

// A position is in microseconds or in steps.
struct TimelineAxis {
  const Trace* trace = nullptr;
  StepIndex end = 1;  // one past the last step that may be shown
  Rect track;
  bool by_time = true;
  double start = 0;  // the position at the left of the track
  double span = 1;
  float cursor = -1;  // where the line of the present step is drawn, if it is

  [[nodiscard]] double position(StepIndex step) const {
    return by_time ? static_cast<double>(trace->records[std::min(step, end - 1)].time_us)
                   : static_cast<double>(std::min(step, end));
  }
  [[nodiscard]] double position_at(float at) const {
    return start + (at - track.x) / track.width * span;
  }
  // These stay on the track.
  [[nodiscard]] float x_at(double place) const {
    return track.x + static_cast<float>(std::clamp((place - start) / span, 0.0, 1.0)) * track.width;
  }
  [[nodiscard]] float x(StepIndex step) const { return x_at(position(step)); }
  [[nodiscard]] bool shows(StepIndex step) const {
    return step < end && position(step) >= start && position(step) <= start + span;
  }
  // The middle of a step, which on an axis of time has no width.
  [[nodiscard]] float middle(StepIndex step) const {
    return x_at(position(step) + (by_time ? 0 : 0.5));
  }
  // Moves words sideways within their room, if the present step's line would cross them.
  [[nodiscard]] Rect clear_of_cursor(Rect words, Rect room) const;
  // The last step at or before this pixel.
  [[nodiscard]] StepIndex step_at(float at) const;

  // Visits the part of a sorted list that is on show, from the entry just before it, in groups of
  // entries that lie within `pixels` of their first. So the cost follows the width.
  template <typename Entry>
  void sample(const std::vector<Entry>& entries, auto step_of, float pixels,
              const auto& visit) const {
    const auto place_of = [&](const Entry& entry) { return position(std::invoke(step_of, entry)); };
    const auto known = std::ranges::lower_bound(entries, end, {}, step_of);
    auto entry = std::ranges::lower_bound(entries.begin(), known, start, {}, place_of);
    if (entry != entries.begin()) {
      visit(entry - 1, entry);
    }
    while (entry != known && place_of(*entry) <= start + span) {
      const double further = place_of(*entry) + pixels / track.width * span;
      const auto next = std::ranges::lower_bound(entry + 1, known, further, {}, place_of);
      visit(entry, next);
      entry = next;
    }
  }
};

// Lines across the track, with their labels in `labels` as far as that row reaches.
void draw_ruler(Canvas& canvas, const TimelineAxis& axis, Rect labels);

}  // namespace loopscope
