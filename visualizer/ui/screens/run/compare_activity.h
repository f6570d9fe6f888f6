// One program on both engines, side by side.
#pragma once

#include "explain/comparison.h"
#include "ui/kit/activity.h"
#include "ui/panels/tabbed_card.h"

namespace loopscope {

class CompareActivity : public Activity {
 public:
  // Both must have steps. It opens on their first difference.
  CompareActivity(Trace classic, Trace modern);

  Then draw(Frame& frame) override;
  bool poll() override { return sides_[0].motion.moving() || sides_[1].motion.moving(); }

 private:
  struct Side {
    explicit Side(Trace recorded) : trace(std::move(recorded)) { replay.read_ahead(); }

    Trace trace;
    Replay replay{trace};
    Motion motion;
    TabbedCard reader;
    EventId selected = EventId::none;
  };

  Then draw_toolbar(Frame& frame, Rect row);
  void draw_side(Frame& frame, Rect box, std::size_t which);
  void draw_callbacks(Scene& scene, Rect row, std::size_t which);
  void go_to(StepPair steps);
  [[nodiscard]] std::size_t callbacks_entered() const;

  std::array<Side, 2> sides_;
  Comparison comparison_;
  bool key_steps_only_ = true;
  std::vector<StepPair> itinerary_;
  std::size_t position_ = 0;
  int frames_here_ = 0;
};

}  // namespace loopscope
