#include "ui/screens/reference/step_visit.h"

#include "ui/scene/prose_view.h"

namespace loopscope {
namespace {

// Few enough to leave room for the words.
std::set<Panel> panels_about(Topic topic) {
  switch (topic) {
    case Topic::heap:
    case Topic::loop: return {Panel::heap, Panel::queues};
    case Topic::descriptors: return {Panel::descriptors, Panel::queues};
    case Topic::signals: return {Panel::signals, Panel::queues};
    case Topic::common_timeouts: return {Panel::heap, Panel::common_timeouts};
    case Topic::threads: return {Panel::threads};
    case Topic::buffers: return {Panel::buffers};
    case Topic::program:
    case Topic::output:
    case Topic::base:
    case Topic::queues:
    case Topic::flags: break;
  }
  return {Panel::queues, Panel::flags};
}

}  // namespace

StepVisit::StepVisit(std::shared_ptr<Player> player, Finder find, std::string title, Prose words,
                     const std::vector<Panel>& panels)
    : player_(std::move(player)),
      find_(std::move(find)),
      title_(std::move(title)),
      words_(std::move(words)),
      panels_(panels.begin(), panels.end()) {
  workspace_.show_side();
  go_to_the_step();
}

void StepVisit::go_to_the_step() {
  if (const std::optional<StepIndex> step = find_(player_->trace())) return player_->go_to(*step);
  player_->run_until(
      [this](const Replay& replay) { return find_(replay.trace()) == replay.step(); });
}

Activity::Then StepVisit::draw(Frame& frame) {
  const IdScope scope("visit");
  if (const auto step = find_(player_->trace()); step && panels_.empty()) {
    panels_ = panels_about(meaning_of(player_->trace().records[*step].kind).topic);
  }
  std::set<Panel> panels = panels_;
  panels.insert(
      {Panel::source, Panel::stack, Panel::output, Panel::loop, Panel::sentence, Panel::timeline});
  const auto draw_side = [&](Scene& scene, Rect box) { draw_words(frame, scene, box); };
  const WorkspaceRequests requests = workspace_.draw(frame, *player_,
                                                     {.title = title_,
                                                      .side = SidePanel{"What to see", draw_side},
                                                      .panels = panels,
                                                      .is_lesson = true,
                                                      .way_out = "Return"});
  if (requests.restart) player_->go_to(0);
  return requests.lessons ? Then::leave : Then::stay;
}

void StepVisit::draw_words(Frame& frame, Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  card(canvas, box);
  box = box.inset(padding);
  const bool there = find_(scene.trace()) == scene.replay.step();
  if (button(canvas, box.cut_bottom(button_height, gap),
             there ? "This is the step" : "Go to the step",
             there ? Look::disabled : Look::primary)) {
    go_to_the_step();
  }
  ScrollArea area("words", box);
  ProsePen pen{canvas, &scene};
  pen.write(area.rest, title_, Face::bold, scene.theme().text);
  area.rest.cut_top(gap);
  pen.write(area.rest, words_, Face::body, scene.theme().text);
  if (pen.link) frame.followed = pen.link;
  if (pen.event) workspace_.select(*pen.event);
}

}  // namespace loopscope
