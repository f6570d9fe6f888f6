// Follows links from any screen. A term opens as a card where it was clicked, and the reference
// opens over the screen, which is kept as it was.
#pragma once

#include "ui/host/host.h"
#include "ui/kit/activity.h"

namespace loopscope {

class ReferenceActivity;

class LinkFollower {
 public:
  explicit LinkFollower(Host& host);
  ~LinkFollower();

  // False if the reference is not open, and so has drawn nothing.
  bool draw_if_open(Frame& frame);
  [[nodiscard]] Activity* open_activity() const;
  void close();

  // Call after the screen is drawn. Returns a lesson that the user has asked to open.
  const Lesson* follow_links(Frame& frame);

 private:
  void open(const ProseLink& link);
  const Lesson* draw_card(Frame& frame, bool opening);

  Host& host_;
  std::unique_ptr<ReferenceActivity> reference_;
  ProseLink on_card_;
  Point card_anchor_;
};

// A button for each part of the reference, cut from the right of `row`.
void draw_reference_buttons(Frame& frame, Rect& row);

}  // namespace loopscope
