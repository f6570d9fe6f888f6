#include "ui/workspace/workspace.h"

#include <fmt/format.h>

#include <utility>

#include "ui/panels/panels.h"

namespace loopscope {
namespace {

// Before the first step there is only a wait, or the reason why there will never be one.
void draw_no_steps(Canvas& canvas, Rect box, const Player& player,
                   const std::string& newer_problem) {
  const Trace& trace = player.trace();
  canvas.set_region("message");
  card(canvas, box);
  box = box.inset(2 * padding);
  if (!trace.ending) {
    const bool compiling = player.status() == LiveRun::Status::compiling;
    return empty_note(
        canvas, box,
        fmt::format("{} {} …", compiling ? "Compiling and starting" : "Loading", trace.program));
  }

  const bool not_built = trace.ending->kind == Ending::Kind::not_built;
  canvas.label(box.cut_top(40),
               not_built ? trace.program + " did not compile" : "This run has no steps",
               Face::large, canvas.theme.bad);
  ScrollArea area("reason", box);
  area.rest.cut_top(canvas.paragraph(area.rest,
                                     newer_problem.empty() ? trace.ending->detail : newer_problem,
                                     Face::mono, canvas.theme.text));
}

}  // namespace

void Workspace::forget_run() {
  tabs_.forget_run();
  explorer_.forget_run();
  controls_ = {};
  motion_ = {};
  panel_memory.timeline.span = 0;
  panel_memory.buffer_chosen = ObjectId::none;
  findings_ = {};
  selected_ = EventId::none;
  pinned_ = BaseId::none;
  step_drawn_.reset();
  largest_.clear();
  timeline_height_ = 0;
}

void Workspace::begin_page(const std::string& function) {
  tabs_.close_tool();
  tabs_.watched = function;
  accordion_ = {};
  largest_.clear();
  timeline_height_ = 0;
  step_drawn_.reset();
}

bool Workspace::poll(Player& player) {
  if (!player.waiting_actions().empty() && std::exchange(panel_memory.steps_to_action, false))
    player.run_until([](const Replay& run) { return run.record().kind == Step::outside_action; });
  player.update(std::chrono::milliseconds(1));
  const Replay& replay = player.replay();
  const Trace& trace = player.trace();
  const Background background{.ended = player.status() == LiveRun::Status::ended,
                              .gaps = trace.gaps.size(),
                              .files = trace.files.size(),
                              .classes = trace.classes.size()};
  return std::exchange(polled_, background) != background ||
         (replay.started() && step_drawn_ != replay.step()) || motion_.moving() ||
         findings_.behind() || explorer_.has_news(player) ||
         (controls_.has_steps_to_take() && !player.moving());
}

bool Workspace::poll(std::unique_ptr<Player>& player, Rerun& rerun) {
  const Rerun::News news = rerun.poll(player);
  if (news == Rerun::News::replaced) forget_run();
  return poll(player, WhatIf::Adopter{}) || news != Rerun::News::none;
}

bool Workspace::poll(std::unique_ptr<Player>& player, const WhatIf::Adopter& adopt) {
  if (explorer_.what_if.poll(player, adopt)) forget_run();
  return poll(*player);
}

void Workspace::restart(std::unique_ptr<Player>& player, std::unique_ptr<Player> fresh) {
  fresh->folding = player->folding;
  fresh->hidden_events = player->hidden_events;
  player = std::move(fresh);
  forget_run();
}

Scene Workspace::scene_of(Frame& frame, const Player& player, Requests& requests) {
  const Replay& replay = player.replay();
  frames_on_step_ = step_drawn_ == replay.step() ? frames_on_step_ + 1 : 0;
  step_drawn_ = replay.step();
  motion_.begin_frame(replay.step(), frame.elapsed_seconds,
                      frame.animated ? controls_.seconds_per_move() : 0);

  bookmarks_.adopt(player.trace());
  const StepIndex newest = player.trace().records.size() - 1;
  return {.canvas = frame.canvas,
          .replay = replay,
          .motion = motion_,
          .requests = requests,
          .base_id = pinned_ != BaseId::none ? pinned_ : replay.state().stepping,
          .selected = selected_,
          .live = player.live(),
          // Scrolling areas learn the size of their contents a frame late.
          .just_moved = frames_on_step_ < 2,
          .last_known = std::min(newest, player.barrier().value_or(newest)),
          .future_hidden = player.barrier().has_value(),
          .bookmarks = bookmarks_.all(),
          .hidden_events = &player.hidden_events,
          .memory = &panel_memory};
}

std::set<Panel> Workspace::shown_panels(const Scene& scene, const RunContext& context) const {
  std::set<Panel> shown = context.panels ? *context.panels : pictures_in_use(scene);
  if (context.focus) shown.insert(*context.focus);
  for (const auto& [panel, wanted] : overruled_) {
    if (wanted) {
      shown.insert(panel);
    } else {
      shown.erase(panel);
    }
  }
  return shown;
}

WorkspaceRequests Workspace::draw(Frame& frame, Player& player, const RunContext& context) {
  WorkspaceRequests result;
  obey_editor_keys(frame, player, context);
  if (!std::exchange(has_drawn_, true) && !context.is_lesson) player.folding = story_folding;
  presenting_ = presenting_ && player.replay().started();
  if (presenting_) {
    present_bookmarks(frame, player, context);
    return result;
  }
  presenting_ = asks_to_present(frame);
  frame.folds = true;
  Rect box = frame.screen.inset(gap, gap - 1);
  draw_toolbar(frame, box, player, context, result);
  player.update(std::chrono::milliseconds(50));
  if (!player.replay().started()) {
    draw_editor_alone(frame.canvas, box, context);
    draw_no_steps(frame.canvas, box, player, context.problem);
    return result;
  }

  Requests requests;
  Scene scene = scene_of(frame, player, requests);
  panel_memory.can_act = player.live() || WhatIf::obstacle(player, context.start_again).empty();
  shown_ = shown_panels(scene, context);
  draw_run(frame, scene, box, player, context);
  if (!context.side) bookmarks_.obey_page_keys(frame, player);
  obey(frame, player, requests, context.picking);
  if (requests.action) explorer_.act(player, *requests.action, context.start_again);
  explorer_.obey(frame, player, requests, tabs_);
  if (requests.address) frame.followed = {ProseLink::Kind::web, *requests.address};
  result.event = requests.event;
  result.heap_slot = requests.heap_slot;
  return result;
}

void Workspace::obey(const Frame& frame, Player& player, const Requests& requests, bool picking) {
  if (requests.go_to) player.go_to(*requests.go_to);

  const bool show_base = frame.pressed({Key{'b'}});
  // An open tool is about the selected event, so it stays in front.
  if (tabs_.shows_tool() && !shows_editor() && !show_base) {
    if (requests.event && !picking)
      selected_ = requests.event == selected_ ? EventId::none : *requests.event;
    if (frame.pressed({Key::escape})) tabs_.close_tool();
    return;
  }
  const bool let_go = frame.pressed({Key::escape}) || (!picking && requests.event == selected_ &&
                                                       tabs_.tab == TabbedCard::Tab::fields);
  if (let_go || show_base) selected_ = EventId::none;
  if (let_go) {
    tabs_.close_fields();
  } else if (show_base || (requests.event && !picking)) {
    selected_ = requests.event.value_or(EventId::none);
    tabs_.open_fields();
  }
}

}  // namespace loopscope
