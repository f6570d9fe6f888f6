// The layout for a projector: a title, one or two panels and the sentence.
#pragma once

#include "ui/kit/frame.h"
#include "ui/workspace/presenter/slide.h"

namespace loopscope {

// The picture that shows a step best, if any does.
std::optional<Panel> picture_of(const Scene& scene, const Record& record);

class Presenter {
 public:
  using PanelPainter = std::function<void(Rect, Panel)>;

  // Returns true if the user asked to leave.
  bool draw(Frame& frame, Scene& scene, const Slide& slide, const PanelPainter& paint);

  // What one half of the screen is to show.
  struct Choice {
    enum class Kind : std::uint8_t { automatic, panel, words, nothing };
    Kind kind = Kind::automatic;
    Panel panel = Panel::source;
    std::string_view title = "Follow the run";
  };

 private:
  bool draw_heading(Frame& frame, Rect& box, const Scene& scene, const Slide& slide);
  void follow_step(const Scene& scene, const Slide& slide);
  [[nodiscard]] std::array<Choice, 2> halves(const Slide& slide) const;

  std::array<Choice, 2> chosen_;
  bool shows_phases_ = false;
  bool picture_is_wide_ = false;
  Panel picture_ = Panel::heap;  // the one that a step last changed
};

}  // namespace loopscope
