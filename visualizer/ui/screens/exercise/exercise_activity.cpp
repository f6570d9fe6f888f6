#include "ui/screens/exercise/exercise_activity.h"

#include <utility>

#include "ui/host/sequence.h"

namespace loopscope {

ExerciseActivity::ExerciseActivity(Host& host, Exercise exercise)
    : host_(host),
      exercise_(std::move(exercise)),
      player_(std::make_unique<Player>(Trace(exercise_.file_name()))) {
  panel_.file = progress().file = host.exercise_host()->own_copy(exercise_, progress().file);
  panel_.hints = progress().hints;
  attempts_ = host.exercise_host()->watch(exercise_, panel_.file);
  editor_.emplace(*host.documents(), std::vector<std::filesystem::path>{panel_.file});
  editor_->go_to_words("TODO");
  workspace_.show_editor();
  workspace_.show_side();
}

void ExerciseActivity::take_attempt(Marking marking) {
  const Verdict& verdict = panel_.take(std::move(marking.verdict));
  Trace trace = std::move(marking.traces[verdict.scenario]);
  progress().passed |= verdict.kind == Verdict::Kind::passed;
  problem_ = trace.records.empty() ? trace.ending->detail : "";
  if (trace.records.empty() && player_->replay().started()) return;

  const Folding folding = player_->replay().started() ? player_->folding : exercise_.cover.folding;
  player_ = std::make_unique<Player>(std::move(trace));
  player_->folding = folding;
  if (problem_.empty()) player_->go_to(verdict.step.value_or(player_->trace().records.size() - 1));
  workspace_.forget_run();
  workspace_.prefer(exercise_.replaces_engine_file() ? TabbedCard::Tab::following
                                                     : TabbedCard::Tab::program);
  if (!editor_->has_keyboard()) workspace_.show_side();
}

bool ExerciseActivity::poll() {
  std::optional<Marking> marking = attempts_->poll();
  if (marking) take_attempt(std::move(*marking));
  const bool was_busy = std::exchange(panel_.busy, attempts_->busy());
  const bool edited = editor_->poll();
  return workspace_.poll(*player_) || edited || marking || was_busy != panel_.busy;
}

void ExerciseActivity::offer_sequel(Canvas& canvas, Rect& box) {
  if (!panel_.verdict || panel_.verdict->kind != Verdict::Kind::passed) return;
  const Sequel next = sequel_of(host_, exercise_);
  if (next.exists() &&
      button(canvas, box.cut_bottom(button_height, 6), "Next: " + title_of(next), Look::primary))
    sequel_ = next;
}

Activity::Then ExerciseActivity::draw(Frame& frame) {
  frame.run_key = "exercise " + exercise_.cover.key;
  if (player_->trace().records.empty()) {
    frame.canvas.set_region("lesson");
    frame.followed =
        panel_.draw(frame.canvas, frame.screen.cut_left(320 + 2 * gap).inset(gap), nullptr);
  }
  const auto draw_side = [&](Scene& scene, Rect box) {
    offer_sequel(scene.canvas, box);
    if (auto link = panel_.draw(scene.canvas, box, &scene)) frame.followed = link;
  };
  RunContext context{.title = exercise_.cover.title,
                     .side = SidePanel{exercise_.lab ? "Lab" : "Exercise", draw_side},
                     .problem = problem_,
                     .is_lesson = true,  // a finding would give the fix away
                     .editor = &*editor_};
  context.without_libevent = !exercise_.cover.uses_libevent;
  if (const std::vector<Panel>& panels = exercise_.cover.panels; !panels.empty()) {
    context.panels.emplace(panels.begin(), panels.end());
    context.focus = panels.front();
    // Finding a fault means moving about the run.
    context.panels->insert(Panel::timeline);
    if (exercise_.cover.uses_libevent) context.panels->insert(Panel::loop);
  }
  const WorkspaceRequests requests = workspace_.draw(frame, *player_, context);
  progress().hints = std::max(progress().hints, panel_.hints);
  if (requests.restart && player_->replay().started()) player_->go_to(0);
  return requests.lessons || sequel_.exists() ? Then::leave : Then::stay;
}

}  // namespace loopscope
