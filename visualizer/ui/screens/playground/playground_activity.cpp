#include "ui/screens/playground/playground_activity.h"

#include <utility>

#include "model/playground/examples.h"
#include "ui/screens/playground/example_list.h"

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

// There is always something to turn.
Scenario& with_an_example(Scenario& scenario) {
  if (scenario.events.empty()) scenario = playground_examples().front().scenario;
  return scenario;
}

}  // namespace

PlaygroundActivity::PlaygroundActivity(Host& host)
    : host_(host),
      scenario_(with_an_example(host.progress().playground)),
      on_examples_(example_in(scenario_) != nullptr),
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
  draw_tabs(canvas, inside.cut_top(30, gap));
  if (on_examples_) return draw_examples(canvas, inside);
  if (const PlaygroundExample* example = example_in(scenario_);
      example && example->scenario == scenario_)
    inside.cut_top(canvas.paragraph(inside, example->about, Face::small, canvas.theme.text), gap);
  editor_.draw(canvas, inside, scenario_);
}

void PlaygroundActivity::draw_tabs(Canvas& canvas, Rect row) {
  if (tab(canvas, row, "Examples", on_examples_)) on_examples_ = true;
  if (tab(canvas, row, "Build", !on_examples_)) on_examples_ = false;
}

void PlaygroundActivity::draw_examples(Canvas& canvas, Rect box) {
  std::vector<Scenario>& shelf = host_.progress().playground_shelf;
  std::optional<Scenario> chosen = draw_example_list(canvas, box, scenario_, shelf);
  if (!chosen) return;
  swap_in(std::move(*chosen), scenario_, shelf);
  editor_ = {};
  on_examples_ = false;
  restart_asked_ = true;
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
  if (std::exchange(restart_asked_, false) || requests.restart)
    workspace_.restart(player_, start());
  return requests.lessons ? Then::leave : Then::stay;
}

}  // namespace loopscope
