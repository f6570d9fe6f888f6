// What the presenter shows around the run.
#pragma once

#include <functional>

#include "course/format/panel.h"
#include "ui/scene/scene.h"

namespace loopscope {

// These pictures show who acts as well as what changes, so they need no other beside them.
inline bool tells_whole_step(std::optional<Panel> panel) {
  return panel == Panel::connections || panel == Panel::threads || panel == Panel::timeline;
}

struct Slide {
  // How much the slide's words matter. Unless they lead, the instructor may choose to show them.
  enum class Words : std::uint8_t { spoken, beside_picture, beside_source, alone };

  std::string title;
  std::string count;                             // "3 of 11"
  std::vector<Panel> panels;                     // those that it is about; none: any
  std::function<void(Scene&, Rect)> draw_words;  // in a card of their own; may be empty
  Words words = Words::spoken;
  std::optional<Panel> focus;  // the picture that it is most about
  bool about_source = false;
};

}  // namespace loopscope
