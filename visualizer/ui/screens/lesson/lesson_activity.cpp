#include "ui/screens/lesson/lesson_activity.h"

#include "ui/host/sequence.h"
#include "ui/screens/lesson/lesson_slide.h"
#include "ui/screens/lesson/page_setting.h"
#include "ui/screens/lesson/picture_labels.h"

namespace loopscope {
namespace {

using LessonRequestKind = LessonRequest::Kind;

// The lesson shows one recording of a program whose results depend on the machine.
bool is_measurement(const Lesson& lesson) {
  return !lesson.saved_trace.empty() && !lesson.run.program.empty();
}

}  // namespace

LessonActivity::LessonActivity(Host& host, Lesson lesson, LessonPlayer::Arrival arrival)
    : host_(host),
      lesson_(std::move(lesson), host.progress(), arrival),
      reload_(host.watch_lesson(lesson_.lesson()),
              [&host](const Lesson& saved) { return host.start(saved); }) {
  start_run();
  workspace_.show_side();
}

void LessonActivity::start_run() {
  player_ = host_.start(lesson_.lesson());
  workspace_.forget_run();
  lesson_.attach(*player_);
}

bool LessonActivity::go_to(StepIndex step) {
  lesson_.lead_to_step(step);
  return player_->replay().step() == step;
}

void LessonActivity::lecture_from(std::size_t page) {
  lecture_.emplace(lesson_.lesson(), page);
  page_after_lecture_ = lesson_.page_number();
  workspace_.begin_presenting();
}

std::optional<std::size_t> LessonActivity::page_lectured() const {
  if (!workspace_.presenting() || !lecture_) return std::nullopt;
  return lecture_->lesson().page_number();
}

bool LessonActivity::offers_own_copy() const {
  if (!host_.runs_programs() || lesson_.lesson().run.program.empty()) return false;
  return lesson_.page().kind == Page::Kind::change ||
         (is_measurement(lesson_.lesson()) && lesson_.asking() == nullptr);
}

bool LessonActivity::asks_about_change() const {
  return lesson_.page().change && lesson_.asking() != nullptr;
}

std::vector<const Exercise*> LessonActivity::exercises() const {
  if (!lesson_.on_last_page() || lesson_.asking()) return {};
  return exercises_after(host_, lesson_.lesson());
}

WhatIf::Starter LessonActivity::start_again() const {
  if (!host_.can_rerun(lesson_.lesson())) return {};
  return WhatIf::starter(host_, own_ ? own_->spec : lesson_.lesson().run);
}

void LessonActivity::switch_copies() {
  if (own_) {
    own_.reset();
  } else {
    own_.emplace(host_, lesson_, workspace_);
    own_->player->folding = player_->folding;
    if (is_measurement(lesson_.lesson())) {
      own_->player->run_until([](const Replay&) { return false; });
    } else if (player_->replay().started()) {
      own_->player->run_until(same_place_as(player_->replay()));
    }
  }
  workspace_.forget_run();
}

// True if there is something new to show: the lesson, or what is wrong with it.
bool LessonActivity::take_new_version() {
  const std::string problem = reload_.problem();
  std::optional<LessonReload::Version> version = reload_.poll();
  if (!version) return problem != reload_.problem();

  const std::size_t slide = lecturing_ ? lecture_->lesson().page_number() : 0;
  follow_change(nullptr);
  lecture_.reset();
  lesson_.replace(std::move(version->lesson));
  player_ = std::move(version->player);
  workspace_.forget_run();
  if (lecturing_)
    lecture_.emplace(lesson_.lesson(), std::min(slide, lesson_.lesson().pages.size() - 1));
  (lecturing_ ? lecture_->lesson() : lesson_).attach(*player_);
  return true;
}

bool LessonActivity::poll() {
  const LessonPlayer& on_show = lecturing_ ? lecture_->lesson() : lesson_;
  const bool beside_changed = beside_.poll(host_, on_show.lesson(), on_show.page());
  workspace_.panel_memory.beside = beside_.shown(on_show.lesson());
  if (own_) return own_->poll();
  if (changed_ && changed_->poll()) {
    workspace_.forget_run();
    return true;
  }
  if (changed_ && changed_->settled()) return workspace_.poll(*changed_->settled());
  const bool reloaded = take_new_version();
  const auto adopt = [this](Player& fresh) {
    (lecturing_ ? lecture_->lesson() : lesson_).attach(fresh);
  };
  const bool changed = workspace_.poll(player_, adopt) || reloaded || beside_changed;
  (lecturing_ ? lecture_->lesson() : lesson_).update();
  return changed;
}

void LessonActivity::greet(const LessonPlayer& shown) {
  page_is_in_loop_ = is_in_loop(player_->replay().state());
  arrange_for_page(workspace_, shown);
}

// The lesson's own run would contradict the answer to a change.
void LessonActivity::follow_change(const LessonPlayer* shown) {
  const bool answered =
      shown != nullptr && shown->page().change && shown->page().prediction && shown->revealed();
  if (changed_ && !(answered && changed_->page() == shown->page_number())) {
    changed_.reset();
    workspace_.forget_run();
  }
  if (answered && !changed_) changed_.emplace(host_, shown->lesson(), shown->page_number());
}

void LessonActivity::give_lecture(Frame& frame) {
  if (!std::exchange(lecturing_, true)) {
    if (!lecture_ || lesson_.page_number() != page_after_lecture_)
      lecture_.emplace(lesson_.lesson(), lesson_.page_number());
    lecture_->lesson().attach(*player_);
  }
  LessonPlayer& shown = lecture_->lesson();
  if (frame.pressed({Key::page_down}) || frame.pressed({Key::enter})) lecture_->forward();
  if (frame.pressed({Key::page_up})) lecture_->back();
  shown.update();
  if (shown.take_arrival() != nullptr) greet(shown);
  const PictureLabels labels(frame.canvas, shown);
  follow_change(&shown);
  Player* const changed = changed_ ? changed_->settled() : nullptr;
  Slide slide = slide_of(shown, page_is_in_loop_);
  if (changed_ && changed == nullptr) slide.words = Slide::Words::alone;
  workspace_.present(frame, changed != nullptr ? *changed : *player_, slide,
                     changed_ ? WhatIf::Starter{} : start_again());
  labels.draw();
  if (workspace_.presenting()) return;

  follow_change(nullptr);
  lecturing_ = false;
  lesson_.attach(*player_);
  lesson_.lead_to_page(shown.page_number());
  page_after_lecture_ = lesson_.page_number();
}

Activity::Then LessonActivity::draw(Frame& frame) {
  frame.run_key = "lesson " + lesson_.lesson().key;
  if (workspace_.presenting() && !own_ && player_->replay().started()) {
    give_lecture(frame);
    return Then::stay;
  }
  lesson_.update();
  if (lesson_.take_arrival() != nullptr) greet(lesson_);

  // Until the run has a step, no page is on show.
  const bool shown = player_->replay().started();
  LessonRequest request = shown ? request_by_key(frame) : LessonRequest{};
  bool switching = false;
  const auto draw_side = [&](Scene& scene, Rect box) {
    if (lesson_.page().kind == Page::Kind::change && !host_.runs_programs())
      draw_no_own_copy_card(frame.canvas, box);
    if (own_) {
      switching = own_->draw_card(frame.canvas, box);
    } else if (is_measurement(lesson_.lesson())) {
      switching = draw_recording_card(frame.canvas, box, offers_own_copy());
    } else if (offers_own_copy() && !asks_about_change()) {
      switching = draw_own_copy_offer(frame.canvas, box);
    }
    std::vector<std::string> titles;
    for (const Exercise* exercise : exercises()) titles.push_back(exercise->cover.title);
    const LessonRequest asked =
        draw_lesson_panel(frame.canvas, box, lesson_, &scene, scroll_, titles);
    if (asked.kind != LessonRequestKind::none) request = asked;
  };
  const PictureLabels labels(frame.canvas, lesson_);
  RunContext context = context_of_page(lesson_);
  context.title = own_ ? "Your own copy" : lesson_.lesson().numbered_title();
  context.side = SidePanel{"Lesson", draw_side};
  context.problem = own_ ? own_->rerun.problem() : reload_.problem();
  context.start_again = start_again();
  if (own_) {
    context.editor = &own_->editor;
    context.without_libevent = false;
    context.press_due.reset();
  }
  const WorkspaceRequests requests =
      workspace_.draw(frame, own_ ? *own_->player : *player_, context);
  labels.draw();

  if (switching) switch_copies();
  if (switching && own_ && !is_measurement(lesson_.lesson())) own_->edit();

  answer_by_click(requests, lesson_);
  if (requests.restart && own_) {
    workspace_.restart(own_->player, host_.start(own_->spec));
  } else if (requests.restart) {
    start_run();
    if (shown) lesson_.open(0);
  }
  if (request.kind == LessonRequestKind::follow_link) frame.followed = request.link;
  return requests.lessons ? Then::leave : obey(request);
}

LessonRequest LessonActivity::request_by_key(const Frame& frame) const {
  if (frame.pressed({Key::page_down}) || frame.pressed({Key::enter}))
    return onward_request(lesson_);
  if (frame.pressed({Key::page_up}) && lesson_.page_number() > 0) {
    return {LessonRequestKind::open_page, lesson_.page_number() - 1};
  }
  return {};
}

Activity::Then LessonActivity::obey(const LessonRequest& request) {
  if (request.kind == LessonRequestKind::find_out && offers_own_copy() && asks_about_change()) {
    if (!own_) switch_copies();
    own_->find_out();
    return Then::stay;
  }
  carry_out(request, lesson_);
  if (own_ && !offers_own_copy()) switch_copies();
  if (request.kind == LessonRequestKind::open_page) workspace_.show_side();
  if (request.kind == LessonRequestKind::restart) start_run();
  if (request.kind == LessonRequestKind::select_event) workspace_.select(request.event);
  if (request.kind == LessonRequestKind::open_exercise)
    sequel_.exercise = exercises()[request.number];
  return request.kind == LessonRequestKind::finish || sequel_.exists() ? Then::leave : Then::stay;
}

}  // namespace loopscope
