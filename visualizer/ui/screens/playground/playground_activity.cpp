#include "ui/screens/playground/playground_activity.h"

#include <utility>

namespace loopscope {
namespace {

constexpr std::string_view playground_help =
    "These buttons write the C program beside them, which is compiled and run like any other, "
    "under the virtual clock.\n\nA socket becomes readable when a byte is written to it, at the "
    "start or by a callback. A signal comes from a callback that raises it, or from “Act from "
    "outside”.";

std::set<Panel> panels_for_scenario(const Scenario& scenario) {
  std::set<Panel> panels{Panel::queues, Panel::loop, Panel::timeline, Panel::output};
  for (const PlannedEvent& event : scenario.events) {
    panels.insert(event.kind == PlannedEvent::Kind::timer    ? Panel::heap
                  : event.kind == PlannedEvent::Kind::socket ? Panel::descriptors
                                                             : Panel::signals);
  }
  return panels;
}

// There is always something to turn: a timer that makes a socket readable.
Scenario& with_an_example(Scenario& scenario) {
  if (!scenario.events.empty()) return scenario;
  scenario.events = {
      {.name = "send", .actions = {{.kind = CallbackAction::Kind::provoke, .target = 1}}},
      {.kind = PlannedEvent::Kind::socket, .name = "receive", .readable_at_start = false}};
  return scenario;
}

}  // namespace

PlaygroundActivity::PlaygroundActivity(Host& host, Scenario& scenario)
    : host_(host),
      scenario_(with_an_example(scenario)),
      rerun_([this] { return start(); }, [this] { return program_text(scenario_) != program_; }),
      player_(start()) {
  workspace_.prefer(TabbedCard::Tab::program);
  workspace_.show_side();
}

std::unique_ptr<Player> PlaygroundActivity::start() {
  program_ = program_text(scenario_);
  spec_.program = {host_.files()->write_draft(program_)};
  return host_.start(spec_);
}

void PlaygroundActivity::draw_side(Frame& frame, Rect box) {
  Canvas& canvas = frame.canvas;
  canvas.set_region("playground");
  Rect inside = panel_card(canvas, box, {"Playground", "", playground_help});
  Rect row = inside.cut_bottom(button_height + 4, 4).with_height(button_height);
  if (button(canvas, row.cut_right(button_width(canvas, "Save as C"), 4), "Save as C"))
    frame.store->save_file("playground.c", program_);
  hint(canvas, row, "Runs to the top of the next iteration. Key I");
  turn_asked_ = button(canvas, row, "Turn the loop",
                       player_->can_go_on() ? Look::primary : Look::disabled, Icon::forward);
  editor_.draw(canvas, inside, scenario_);
}

Activity::Then PlaygroundActivity::draw(Frame& frame) {
  frame.run_key = "playground";
  const WorkspaceRequests requests = workspace_.draw(
      frame, *player_,
      {.title = "Playground",
       .side = SidePanel{"Playground", [&](Scene&, Rect box) { draw_side(frame, box); }},
       .panels = panels_for_scenario(scenario_),
       .problem = rerun_.problem(),
       .start_again = WhatIf::starter(host_, spec_)});
  if (std::exchange(turn_asked_, false)) player_->next_iteration();
  if (requests.restart) workspace_.restart(player_, start());
  return requests.lessons ? Then::leave : Then::stay;
}

}  // namespace loopscope
