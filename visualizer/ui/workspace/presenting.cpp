// The workspace on a projector.
#include "ui/workspace/workspace.h"

namespace loopscope {

void Workspace::present(Frame& frame, Player& player, const Slide& slide,
                        const WhatIf::Starter& start_again) {
  frame.presenting = true;
  controls_.obey_keys(frame, player);
  player.update(std::chrono::milliseconds(50));
  if (frame.pressed({Key::escape}) || asks_to_present(frame)) presenting_ = false;

  Requests requests;
  Scene scene = scene_of(frame, player, requests);
  panel_memory.can_act = player.live() || WhatIf::obstacle(player, start_again).empty();
  const auto paint = [&](Rect box, Panel panel) { draw_panel(scene, box, panel); };
  if (presenter_.draw(frame, scene, slide, paint)) presenting_ = false;
  if (requests.go_to) player.go_to(*requests.go_to);
  if (requests.action) explorer_.act(player, *requests.action, start_again);
  if (requests.event) selected_ = *requests.event;
  explorer_.obey(frame, player, requests, tabs_);
}

// A run with no bookmarks is walked step by step.
void Workspace::present_bookmarks(Frame& frame, Player& player, const RunContext& context) {
  if (bookmarks_.all().empty() && frame.pressed({Key::page_down})) player.step();
  if (bookmarks_.all().empty() && frame.pressed({Key::page_up})) player.back();
  bookmarks_.obey_page_keys(frame, player);

  const StepIndex step = player.replay().step();
  const Bookmark* const here = bookmarks_.at(step);
  present(frame, player,
          {.title = here && !here->note.empty() ? here->note : context.title,
           .count = bookmarks_.count_text(step)},
          context.start_again);
}

// A clicker's "start" button sends F5, with Shift or without.
bool Workspace::asks_to_present(const Frame& frame) {
  return frame.pressed({Key::f5}) || frame.pressed({.key = Key::f5, .shift = true}) ||
         frame.pressed({Key{'p'}});
}

}  // namespace loopscope
