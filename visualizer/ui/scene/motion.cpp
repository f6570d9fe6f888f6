#include "ui/scene/motion.h"

#include <cmath>

namespace loopscope {

void Motion::begin_frame(StepIndex step, float elapsed_seconds, float duration) {
  if (step != step_) {
    for (const auto& [key, box] : before_) {
      if (!drawn_.contains(key)) last_left_[key.first] = box;
    }
    before_ = drawn_;
    step_ = step;
    fraction_ = 0;
  } else if (duration > 0) {
    fraction_ = std::min(fraction_ + elapsed_seconds / duration, 1.0F);
  }
  if (duration <= 0) fraction_ = 1;
  drawn_.clear();
}

float Motion::progress() const {
  return fraction_ * fraction_ * (3 - 2 * fraction_);
}

Rect Motion::place(EventId event, Seat seat, Rect target) {
  if (seat == Seat::fixed) return target;
  Rect from = target;
  if (const auto stayed = before_.find({event, seat}); stayed != before_.end()) {
    from = stayed->second;
  } else if (seat != Seat::flags) {
    // Seats are in the order in which an event passes through them, so the last is the freshest.
    const auto after = before_.upper_bound({event, Seat::running});
    const bool seated = after != before_.begin() && std::prev(after)->first.first == event;
    const auto left = last_left_.find(event);
    if (seated) from = std::prev(after)->second;
    if ((!seated || std::prev(after)->first.second == Seat::flags) && left != last_left_.end()) {
      from = left->second;
    }
  }
  const float done = progress();
  const Rect now{std::lerp(from.x, target.x, done), std::lerp(from.y, target.y, done),
                 std::lerp(from.width, target.width, done),
                 std::lerp(from.height, target.height, done)};
  return drawn_[{event, seat}] = now;
}

}  // namespace loopscope
