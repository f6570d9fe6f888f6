// The Why tab: the chain that led to a callback, or the link that it lacks.
#pragma once

#include "explain/why/why.h"
#include "ui/panels/source.h"

namespace loopscope {

class WhyTab {
 public:
  // While `moving`, the chain is not worked out for the steps that go by.
  void draw(Scene& scene, Rect box, bool moving);

 private:
  void refresh(const Scene& scene);
  void draw_heading(Scene& scene, Rect row);
  void draw_link(Scene& scene, Rect& rest, const Reason& link, const Reason* next);
  // Goes to a step, and keeps the chain on show.
  void visit(Scene& scene, StepIndex step);

  Explanation why_;
  SourceView source_;
  std::optional<StepIndex> asked_at_;
  std::optional<StepIndex> visited_;
  EventId selected_ = EventId::none;  // when it was asked
  int frames_shown_ = 0;
};

// The selected event, or else the one whose callback is running, or else the step's.
EventId event_in_question(const Scene& scene);

}  // namespace loopscope
