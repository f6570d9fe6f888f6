#include "ui/screens/lesson/lesson_panel.h"

#include <fmt/format.h>

#include "ui/screens/lesson/prediction_card.h"

namespace loopscope {
namespace {

using Ask = LessonRequest::Kind;

constexpr std::string_view lesson_help =
    "Each page is about one step of the run. Next and Previous take you to that step. You can step "
    "freely in between, and the page stays until you turn it. The blue button is the next thing to "
    "press. The run does not pass a question until you have answered it. A wrong answer costs "
    "nothing, and is explained.";

// One segment a page.
void draw_page_strip(Canvas& canvas, Rect row, const LessonPlayer& lesson, LessonRequest& request) {
  const std::vector<Page>& pages = lesson.lesson().pages;
  const float pitch = (row.width + 2) / static_cast<float>(pages.size());
  for (std::size_t page = 0; page < pages.size(); ++page) {
    const Rect segment = row.cut_left(pitch - 2, 2);
    const bool present = page == lesson.page_number();
    const Colour colour = page > lesson.page_number()
                              ? canvas.theme.border
                              : with_alpha(canvas.theme.primary, present ? 1 : 0.45F);
    canvas.fill(segment.with_height(present ? 6 : 4), colour, 2);
    hint(canvas, segment, pages[page].title);
    if (Canvas::clicked(segment)) request = {Ask::open_page, page};
  }
}

void draw_footer(Canvas& canvas, Rect row, const LessonPlayer& lesson, LessonRequest& request) {
  const std::size_t page = lesson.page_number();
  if (button(canvas, row.cut_left(button_width(canvas, "Previous") + gap, gap), "Previous",
             page > 0 ? Look::plain : Look::disabled)) {
    request = {Ask::open_page, page - 1};
  }
  const LessonRequest onward = onward_request(lesson);
  const std::string_view label = lesson.asking()              ? "Run and find out"
                                 : onward.kind == Ask::finish ? "Finish"
                                                              : "Next";
  const float wide = std::min(std::max(button_width(canvas, label) + gap, 96.0F), row.width);
  // Where there is something to do first, that has the main button.
  const bool is_main =
      !lesson.press_due() && (lesson.page().kind != Page::Kind::change || lesson.page().prediction);
  if (button(canvas, row.cut_right(wide), label,
             onward.kind == Ask::none ? Look::disabled
             : is_main                ? Look::primary
                                      : Look::plain)) {
    request = onward;
  }
}

// Returns true if its button was pressed.
bool draw_note(ProsePen& pen, Rect& rest, std::string_view text, std::string_view action) {
  const Theme& theme = pen.canvas.theme;
  bool pressed = false;
  pen.boxed(rest, {gap, gap}, theme.primary_wash, theme.primary, [&](Rect& inside) {
    pen.write(inside, text, Face::small, theme.text);
    inside.cut_top(6);
    const Rect box = inside.cut_top(28);
    pressed = !pen.measuring && button(pen.canvas, box, action);
  });
  rest.cut_top(gap);
  return pressed;
}

// Returns true if there was one to draw.
bool draw_notes(ProsePen& pen, Rect& rest, const LessonPlayer& lesson, LessonRequest& request) {
  if (const std::optional<std::string> detour = lesson.detour()) {
    if (draw_note(pen, rest, *detour, "Back to the lesson's run")) request = {Ask::restart};
    return true;
  }
  const std::optional<std::size_t> blocking = lesson.blocking_page();
  if (!blocking || !lesson.strayed()) return false;
  const std::string text =
      fmt::format("The run waits here for your answer on page {}.", *blocking + 1);
  if (draw_note(pen, rest, text, "Go to the question")) request = {Ask::open_page, *blocking};
  return true;
}

void draw_goals(ProsePen& pen, Rect& rest, const Lesson& lesson) {
  if (lesson.goals.empty()) return;
  const Theme& theme = pen.canvas.theme;
  Prose list;
  for (const Prose& goal : lesson.goals) {
    if (!goal.empty()) list.push_back({.spans = goal.front().spans, .depth = 1, .marker = "•"});
  }
  rest.cut_top(padding);
  pen.boxed(rest, {gap, gap}, theme.well, theme.border, [&](Rect& inside) {
    pen.write(inside, "YOU WILL BE ABLE TO", Face::small_bold, theme.primary);
    inside.cut_top(3);
    pen.write(inside, list, Face::small, theme.text);
  });
}

void draw_score(ProsePen& pen, Rect& rest, const LessonPlayer& lesson, LessonRequest& request) {
  int asked = 0;
  int right = 0;
  for (std::size_t page = 0; page < lesson.lesson().pages.size(); ++page) {
    const Answer* const given = lesson.given_answer(page);
    asked += given ? 1 : 0;
    right += given && given->right ? 1 : 0;
  }
  if (asked == 0) return;
  rest.cut_top(padding);
  pen.write(rest, fmt::format("You predicted {} of {} correctly.", right, asked), Face::small,
            pen.canvas.theme.muted);
  rest.cut_top(4);
  if (button(pen.canvas, rest.cut_top(28), "Clear my answers and start over")) {
    request = {Ask::start_over};
  }
}

void draw_exercises(ProsePen& pen, Rect& rest, std::span<const std::string> titles,
                    LessonRequest& request) {
  if (titles.empty()) return;
  rest.cut_top(padding);
  pen.write(rest, "THEN WRITE IT YOURSELF", Face::small_bold, pen.canvas.theme.primary);
  for (std::size_t number = 0; number < titles.size(); ++number) {
    rest.cut_top(4);
    if (button(pen.canvas, rest.cut_top(28), titles[number]))
      request = {Ask::open_exercise, number};
  }
}

void draw_page(ProsePen& pen, Rect box, const LessonPlayer& lesson, LessonScroll& scroll,
               std::span<const std::string> exercises, LessonRequest& request) {
  const Theme& theme = pen.canvas.theme;
  const Page& page = lesson.page();
  ScrollArea area("lesson page", box);
  const bool noted = draw_notes(pen, area.rest, lesson, request);
  pen.write(area.rest, page.title, Face::bold, theme.text);
  area.rest.cut_top(4);
  pen.write(area.rest, page.prose, Face::body, theme.text);
  if (lesson.page_number() == 0) draw_goals(pen, area.rest, lesson.lesson());

  std::optional<Rect> card;
  if (page.prediction) {
    area.rest.cut_top(10);
    card = draw_prediction(pen, area.rest, lesson, request);
  }
  draw_exercises(pen, area.rest, exercises, request);
  if (lesson.on_last_page()) draw_score(pen, area.rest, lesson, request);

  if (page.title != scroll.page || (noted && !scroll.noted)) {
    area.scroll_to(0);
  } else if (card && lesson.revealed() && !scroll.revealed) {
    area.reveal(*card);
  }
  scroll = {page.title, lesson.revealed(), noted};
}

}  // namespace

LessonRequest draw_lesson_panel(Canvas& canvas, Rect box, const LessonPlayer& lesson,
                                const Scene* scene, LessonScroll& scroll,
                                std::span<const std::string> exercises) {
  LessonRequest request;
  const std::string count =
      fmt::format("{} of {}", lesson.page_number() + 1, lesson.lesson().pages.size());
  Rect inside = panel_card(canvas, box, {.title = "Lesson", .field = count, .help = lesson_help});
  draw_page_strip(canvas, inside.cut_top(10, 6), lesson, request);
  inside.cut_bottom(3);
  draw_footer(canvas, inside.cut_bottom(button_height, gap), lesson, request);
  if (lesson.strayed() &&
      button(canvas, inside.cut_bottom(26, 2), "Return to this page's step", Look::quiet)) {
    request = {Ask::open_page, lesson.page_number()};
  }

  ProsePen pen{canvas, scene};
  draw_page(pen, inside, lesson, scroll, exercises, request);
  if (request.kind != Ask::none) return request;
  if (pen.link) return {.kind = Ask::follow_link, .link = *pen.link};
  if (pen.event) return {.kind = Ask::select_event, .event = *pen.event};
  return request;
}

}  // namespace loopscope
