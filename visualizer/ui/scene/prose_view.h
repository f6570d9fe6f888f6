// Draws a lesson's Markdown.
#pragma once

#include <utility>

#include "course/text/prose.h"
#include "ui/scene/scene.h"

namespace loopscope {

// Cuts what it draws from the top of `rest`.
struct ProsePen {
  Canvas& canvas;
  const Scene* scene = nullptr;  // with one, the names of events get their colours
  bool measuring = false;        // only cut; draw nothing

  // What the user clicked.
  std::optional<ProseLink> link;
  std::optional<EventId> event;

  void write(Rect& rest, const Prose& prose, Face face, Colour colour);
  void write(Rect& rest, std::string_view text, Face face, Colour colour);

  // Runs `contents` twice: to measure it, and to draw it inside a box of that height.
  template <typename Contents>
  Rect boxed(Rect& rest, Point margin, Colour inside, Colour edge, const Contents& contents) {
    const Rect room = rest.inset(margin.x, margin.y);
    const bool was_measuring = std::exchange(measuring, true);
    Rect trial = room;
    contents(trial);
    measuring = was_measuring;
    const Rect box = rest.cut_top(trial.y - room.y + 2 * margin.y);
    if (measuring) return box;
    canvas.box(box, inside, edge);
    trial = room;
    contents(trial);
    return box;
  }
};

}  // namespace loopscope
