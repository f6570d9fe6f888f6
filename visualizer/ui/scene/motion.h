// Slides events from where they were drawn before a step to where they are after it.
#pragma once

#include <map>
#include <utility>

#include "trace/ids.h"
#include "ui/kit/geometry.h"

namespace loopscope {

// The places where one event can be drawn at the same time.
enum class Seat : std::uint8_t {
  fixed,  // a mention of the event, which never moves
  flags,  // its home, from which it first sets out
  heap,
  common_list,
  queue,
  running,
  signal_list,
  reader,
  writer,
};

class Motion {
 public:
  // Call before drawing a frame. With `duration` zero, everything is drawn where it belongs.
  void begin_frame(StepIndex step, float elapsed_seconds, float duration);

  // Where to draw an event that belongs at `target`. One that has just arrived in a seat comes from
  // the seat it last left, in whichever panel.
  Rect place(EventId event, Seat seat, Rect target);

  [[nodiscard]] float progress() const;  // from 0 to 1, eased
  [[nodiscard]] bool moving() const { return fraction_ < 1; }

 private:
  using Seating = std::map<std::pair<EventId, Seat>, Rect>;

  Seating before_;
  Seating drawn_;
  std::map<EventId, Rect> last_left_;
  StepIndex step_ = 0;
  float fraction_ = 1;
};

}  // namespace loopscope
