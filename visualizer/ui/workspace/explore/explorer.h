// The workspace's tools for finding a moment and asking why: two tabs, their keys and their news.
#pragma once

#include "model/run/what_if.h"
#include "ui/kit/frame.h"
#include "ui/panels/tabbed_card.h"
#include "ui/workspace/explore/find_tab.h"
#include "ui/workspace/explore/why_tab.h"

namespace loopscope {

class Explorer {
 public:
  [[nodiscard]] std::vector<Tool> tools();

  // Each cuts what it draws from the box, if it has anything to show.
  void draw_hidden_menu(Scene& scene, Rect& row);
  void draw_why_button(Scene& scene, Rect& row);
  void draw_status(Scene& scene, Rect& box, const TabbedCard& reader);

  // Does what was asked for in this frame.
  void obey(Frame& frame, Player& player, const Requests& requests, TabbedCard& reader);
  // Whether there is something to show that the last frame did not.
  [[nodiscard]] bool has_news(const Player& player) const;
  void forget_run();

  // At the player's step, by running the program again if that step has passed.
  void act(Player& player, const Action& action, const WhatIf::Starter& start);
  WhatIf what_if;

 private:
  void begin(Player& player, Query query);
  void complain(const Player& player, std::string text);
  [[nodiscard]] std::string busy_text() const;
  void follow_search(Player& player);
  void draw_event_buttons(Scene& scene, Rect& box);

  FindTab find_;
  WhyTab why_;
  FindRequests asked_;
  bool why_asked_ = false;
  bool stop_asked_ = false;

  std::optional<Query> query_;  // the latest
  bool searching_ = false;
  bool moving_ = false;
  std::string complaint_;  // shown until the user leaves its step
  StepIndex complained_at_ = 0;
};

}  // namespace loopscope
