#include "ui/screens/lesson/review_activity.h"

#include <fmt/format.h>

#include "ui/screens/lesson/page_setting.h"
#include "ui/screens/lesson/picture_labels.h"
#include "ui/screens/lesson/prediction_card.h"

namespace loopscope {
namespace {

constexpr std::string_view review_help =
    "These are the predictions that you got wrong, each at its own step of its lesson's run. One "
    "that you get right leaves the list, and the others come back. Your place in the lessons does "
    "not move.";

}  // namespace

ReviewActivity::ReviewActivity(Host& host)
    : host_(host), questions_(questions_to_review(host.course(), host.progress())) {
  ask(0);
}

void ReviewActivity::ask(std::size_t number) {
  const MissedQuestion& question = questions_.at(number);
  std::unique_ptr<Player> fresh = host_.start(*question.lesson);
  number_ = number;
  changed_.reset();
  try_.emplace(*question.lesson, question.page, host_.progress());
  take_run(std::move(fresh));
  frames_to_reveal_verdict_ = 2;
}

void ReviewActivity::take_run(std::unique_ptr<Player> fresh) {
  player_ = std::move(fresh);
  workspace_.forget_run();
  workspace_.show_side();
  try_->lesson().attach(*player_);
}

bool ReviewActivity::poll() {
  LessonPlayer& lesson = try_->lesson();
  const bool beside_changed = beside_.poll(host_, lesson.lesson(), lesson.page());
  workspace_.panel_memory.beside = beside_.shown(lesson.lesson());
  if (changed_ && changed_->poll()) {
    workspace_.forget_run();
    return true;
  }
  if (changed_ && changed_->settled()) return workspace_.poll(*changed_->settled());
  const bool moved = workspace_.poll(*player_);
  lesson.update();
  return moved || beside_changed;
}

// `open_page` stands for a question of the list.
LessonRequest ReviewActivity::next_question() const {
  if (number_ + 1 == questions_.size()) return {LessonRequest::Kind::finish};
  return {LessonRequest::Kind::open_page, number_ + 1};
}

LessonRequest ReviewActivity::onward() const {
  return try_->lesson().asking() ? onward_request(try_->lesson()) : next_question();
}

void ReviewActivity::draw_question(ProsePen& pen, Rect box, LessonRequest& request) {
  const LessonPlayer& lesson = try_->lesson();
  const Theme& theme = pen.canvas.theme;
  const IdScope scope(std::to_string(number_));
  ScrollArea area("review", box);
  pen.write(area.rest, lesson.page().title, Face::bold, theme.text);
  area.rest.cut_top(4);
  pen.write(area.rest, lesson.page().prose, Face::body, theme.text);
  area.rest.cut_top(10);
  if (!lesson.page().prediction) return;
  const Rect card = draw_prediction(pen, area.rest, lesson, request);
  if (lesson.revealed() && frames_to_reveal_verdict_ > 0) {
    --frames_to_reveal_verdict_;
    area.reveal(card);
  }
}

LessonRequest ReviewActivity::draw_panel(Canvas& canvas, Rect box, const Scene& scene) {
  const LessonPlayer& lesson = try_->lesson();
  const std::string count = fmt::format("{} of {}", number_ + 1, questions_.size());
  Rect inside = panel_card(canvas, box, {.title = "Review", .field = count, .help = review_help});
  inside.cut_bottom(3);
  Rect row = inside.cut_bottom(button_height, gap);

  LessonRequest request;
  if (lesson.asking() && button(canvas, row.cut_left(button_width(canvas, "Skip") + gap), "Skip"))
    request = next_question();
  const LessonRequest main = onward();
  const std::string_view label = lesson.asking()                            ? "Run and find out"
                                 : main.kind == LessonRequest::Kind::finish ? "Finish"
                                                                            : "Next question";
  if (button(canvas, row.cut_right(button_width(canvas, label) + gap), label,
             main.kind == LessonRequest::Kind::none ? Look::disabled : Look::primary)) {
    request = main;
  }
  if (lesson.revealed() && !lesson.given_answer(lesson.page_number())->right) {
    canvas.label(row, "It will come back.", Face::small, canvas.theme.muted);
  }
  if (lesson.strayed() && !changed_ &&
      button(canvas, inside.cut_bottom(26, 2), "Return to the question's step", Look::quiet)) {
    try_->lesson().open(lesson.page_number());
  }

  ProsePen pen{canvas, &scene};
  draw_question(pen, inside, request);
  if (pen.link) return {.kind = LessonRequest::Kind::follow_link, .link = *pen.link};
  if (pen.event) return {.kind = LessonRequest::Kind::select_event, .event = *pen.event};
  return request;
}

Activity::Then ReviewActivity::draw(Frame& frame) {
  LessonPlayer& lesson = try_->lesson();
  frame.run_key = "lesson " + lesson.lesson().key;
  lesson.update();
  if (lesson.take_arrival() != nullptr) arrange_for_page(workspace_, lesson);
  if (lesson.page().change && lesson.revealed() && !changed_)
    changed_.emplace(host_, lesson.lesson(), lesson.page_number());
  Player* const changed = changed_ ? changed_->settled() : nullptr;

  LessonRequest request;
  if (player_->replay().started() &&
      (frame.pressed({Key::page_down}) || frame.pressed({Key::enter})))
    request = onward();
  RunContext context = context_of_page(lesson);
  context.title = changed != nullptr ? "With the change" : lesson.lesson().numbered_title();
  context.side = SidePanel{"Review", [&](Scene& scene, Rect box) {
                             const LessonRequest asked = draw_panel(frame.canvas, box, scene);
                             if (asked.kind != LessonRequest::Kind::none) request = asked;
                           }};
  const PictureLabels labels(frame.canvas, lesson);
  const WorkspaceRequests requests =
      workspace_.draw(frame, changed != nullptr ? *changed : *player_, context);
  labels.draw();

  answer_by_click(requests, lesson);
  if (requests.restart && changed == nullptr) take_run(host_.start(lesson.lesson()));
  if (requests.restart && changed != nullptr) changed->go_to(0);
  if (request.kind == LessonRequest::Kind::follow_link) frame.followed = request.link;
  return requests.lessons ? Then::leave : obey(request);
}

Activity::Then ReviewActivity::obey(const LessonRequest& request) {
  switch (request.kind) {
    case LessonRequest::Kind::finish: return Then::leave;
    case LessonRequest::Kind::open_page: ask(request.number); break;
    case LessonRequest::Kind::find_out: try_->find_out(); break;
    case LessonRequest::Kind::select_event: workspace_.select(request.event); break;
    default: carry_out(request, try_->lesson());
  }
  return Then::stay;
}

}  // namespace loopscope
