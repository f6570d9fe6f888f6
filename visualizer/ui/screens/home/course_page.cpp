#include "ui/screens/home/course_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "course/guidance/review.h"
#include "course/guidance/way_through.h"
#include "trace/words.h"
#include "ui/scene/prose_view.h"
#include "ui/screens/home/cards.h"
#include "ui/screens/home/lesson_list.h"
#include "ui/screens/home/path_cards.h"

namespace loopscope {
namespace {

constexpr float widest_course_page = 1280;

// A ring of events going round.
void draw_emblem(Canvas& canvas, Point centre) {
  constexpr float radius = 22;
  canvas.ring(centre, radius, canvas.theme.primary, 4);
  for (std::size_t event = 0; event < 3; ++event) {
    const float angle = 2.094F * static_cast<float>(event);
    const Point at = centre + Point{std::sin(angle), -std::cos(angle)} * radius;
    canvas.disc(at, 10, canvas.theme.backdrop);
    canvas.disc(at, 7.5F, canvas.theme.events[(3 * event + 1) % canvas.theme.events.size()]);
  }
}

void draw_heading(Canvas& canvas, Rect row, const Course& course, const Progress& progress) {
  const Theme& theme = canvas.theme;
  draw_emblem(canvas, row.cut_left(60, 14).centre() + Point{0, 3});
  const std::vector<const Lesson*> lessons = lessons_on(course, chosen_path(course, progress));
  const auto finished = static_cast<std::size_t>(std::ranges::count_if(
      lessons, [&](const Lesson* lesson) { return has_finished(progress, *lesson); }));
  if (row.width > 720) {
    Rect tally = row.cut_right(220, gap).with_height(40);
    canvas.label(
        tally.cut_top(26),
        fmt::format("{} of {} finished", finished, count_text(std::ssize(lessons), "lesson")),
        Face::small, theme.muted, Align::right);
    draw_progress_bar(canvas, tally, finished, lessons.size(), theme.good);
  }
  canvas.label(row.cut_top(38), "loopscope", Face::heading, theme.text);
  canvas.paragraph(row, "Watch a real event loop from the inside, one step at a time.",
                   row.width < 480 ? Face::small : Face::body, theme.muted);
}

bool draw_invitation(Canvas& canvas, Rect& rest, const Lesson& lesson, Standing standing) {
  const Theme& theme = canvas.theme;
  const bool begun = standing.page > 0;
  ProsePen pen{canvas};
  Rect action;
  const Rect box = pen.boxed(rest, {20, 14}, theme.primary_wash, theme.primary, [&](Rect& inside) {
    const bool stacked = inside.width < 420;
    if (!stacked) action = inside.cut_right(130, 20);
    pen.write(inside, begun ? "WHERE YOU LEFT OFF" : "UP NEXT", Face::small_bold, theme.primary);
    pen.write(inside, lesson.title, Face::large, theme.text);
    pen.write(
        inside,
        begun ? fmt::format("{}: {}", standing.place_text(), lesson.pages[standing.page - 1].title)
              : lesson.about,
        Face::body, theme.muted);
    if (stacked) action = inside.cut_top(40 + 2 * gap);
  });
  const float middle = (action.width > 130 ? action : box).centre().y;
  button(canvas, {action.x, middle - 20, action.width, 40}, begun ? "Continue" : "Start",
         Look::primary, Icon::forward);
  return Canvas::clicked(box);
}

bool draw_review_offer(Canvas& canvas, Rect& rest, std::ptrdiff_t questions) {
  const Theme& theme = canvas.theme;
  ProsePen pen{canvas};
  Rect action;
  const Rect box = pen.boxed(rest, {20, 14}, theme.accent_wash, theme.accent, [&](Rect& inside) {
    action = inside.cut_right(inside.width < 420 ? 84 : 130, 20);
    pen.write(inside,
              fmt::format("You have {} to try again.", count_text(questions, "wrong prediction")),
              Face::body, theme.text);
  });
  button(canvas, Rect::around({action.centre().x, box.centre().y}, action.width, button_height),
         "Review");
  return Canvas::clicked(box);
}

void draw_end_of_path(Canvas& canvas, Rect& rest, const LearningPath& path) {
  ProsePen pen{canvas};
  pen.boxed(rest, {20, 14}, canvas.theme.good_wash, canvas.theme.good, [&](Rect& inside) {
    pen.write(inside, fmt::format("You have finished “{}”.", path.title), Face::body,
              canvas.theme.text);
  });
}

void draw_mistakes(Canvas& canvas, Rect& rest, const Course& course) {
  ProsePen pen{canvas};
  for (const std::string& mistake : course.mistakes) {
    pen.boxed(rest, {padding, gap}, canvas.theme.bad_wash, canvas.theme.bad, [&](Rect& inside) {
      pen.write(inside, "A file of the course could not be read", Face::small_bold,
                canvas.theme.bad);
      pen.write(inside, mistake, Face::small, canvas.theme.text);
    });
    rest.cut_top(card_gap);
  }
}

}  // namespace

CourseRequest draw_course_page(Frame& frame, Rect box, const Course& course, Progress& progress) {
  Canvas& canvas = frame.canvas;
  ScrollArea area("lesson list", box);
  scroll_by_keys(frame, area);
  Rect& rest = area.rest;
  rest = rest.inset(std::max((rest.width - widest_course_page) / 2, rest.width < 520 ? gap : 24.0F),
                    20);
  draw_heading(canvas, rest.cut_top(64, rest.width < 560 ? 28 : 18), course, progress);
  draw_mistakes(canvas, rest, course);

  CourseRequest request;
  if (const Lesson* next = lesson_to_continue(course, progress)) {
    if (draw_invitation(canvas, rest, *next, Standing(*next, progress))) request.lesson = next;
  } else if (const LearningPath* path = chosen_path(course, progress)) {
    draw_end_of_path(canvas, rest, *path);
  }
  rest.cut_top(card_gap);
  if (const std::ptrdiff_t missed = std::ssize(questions_to_review(course, progress)); missed > 0) {
    request.review = draw_review_offer(canvas, rest, missed);
    rest.cut_top(card_gap);
  }
  draw_path_cards(canvas, rest, course, progress);
  if (const Lesson* clicked = draw_lesson_list(canvas, rest, course, progress))
    request.lesson = clicked;
  rest.cut_top(card_gap);
  return request;
}

}  // namespace loopscope
