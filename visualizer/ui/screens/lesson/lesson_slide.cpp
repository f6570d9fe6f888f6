#include "ui/screens/lesson/lesson_slide.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/scene/prose_view.h"

namespace loopscope {
namespace {

// Each is tried in turn, until the words fit.
struct Fit {
  Face face;
  bool background;  // a question comes with its page's prose
};
constexpr auto fits = std::to_array<Fit>({{Face::large, true},
                                          {Face::body, true},
                                          {Face::small, true},
                                          {Face::body, false},
                                          {Face::small, false}});

// The answers that a room can vote on. An author lists the right one first where the student makes
// the answer up, so those are put in alphabetical order.
std::vector<const Answer*> options_of(const Prediction& prediction) {
  std::vector<const Answer*> options;
  for (const Answer& answer : prediction.answers) options.push_back(&answer);
  if (prediction.kind == Prediction::Kind::pick) return options;
  std::ranges::sort(options, {}, [](const Answer* answer) {
    return std::pair(answer->claim.test == Claim::Test::anything_else, plain_text(answer->label));
  });
  return options;
}

Prose lettered(const Prediction& prediction, const Answer& answer) {
  const std::vector<const Answer*> options = options_of(prediction);
  const auto letter =
      static_cast<char>('A' + (std::ranges::find(options, &answer) - options.begin()) % 26);
  const bool is_slot =
      prediction.kind == Prediction::Kind::slot && answer.claim.test != Claim::Test::anything_else;
  Prose label = answer.label;
  if (label.empty()) label.emplace_back();
  label[0].spans.insert(
      label[0].spans.begin(),
      {{.text = fmt::format("{}   ", letter), .strong = true}, {.text = is_slot ? "slot " : ""}});
  return label;
}

void write_options(ProsePen& pen, Rect& rest, const Prediction& prediction, Face face) {
  const Theme& theme = pen.canvas.theme;
  for (const Answer* answer : options_of(prediction)) {
    rest.cut_top(4);
    pen.boxed(rest, {gap, 3}, theme.card, theme.border, [&](Rect& inside) {
      pen.write(inside, lettered(prediction, *answer), face, theme.text);
    });
  }
}

void write_answer(ProsePen& pen, Rect& rest, const Prediction& prediction, Face face) {
  const Theme& theme = pen.canvas.theme;
  const Answer& right = prediction.right_answer();
  rest.cut_top(6);
  pen.boxed(rest, {gap, 6}, theme.good_wash, theme.good, [&](Rect& inside) {
    pen.write(inside, lettered(prediction, right), face, theme.good);
    inside.cut_top(3);
    pen.write(inside, right.explanation, face, theme.text);
  });
}

// A room cannot vote on a change that it does not see, so the change takes the picture's place.
bool asks_about_change(const LessonPlayer& lesson) {
  return lesson.page().kind == Page::Kind::change && lesson.page().prediction && !lesson.revealed();
}

void write_change(ProsePen& pen, Rect& rest, const LessonPlayer& lesson, Fit fit) {
  rest.cut_top(2);
  pen.write(rest, lesson.page().prose, fit.face, pen.canvas.theme.text);
}

void write_page(ProsePen& pen, Rect& rest, const LessonPlayer& lesson, Fit fit) {
  const Theme& theme = pen.canvas.theme;
  const Page& page = lesson.page();
  rest.cut_top(2);  // for a box's border
  if (const auto detour = lesson.detour()) pen.write(rest, *detour, Face::small, theme.bad);
  if (!page.prediction || (fit.background && !lesson.revealed() && !asks_about_change(lesson))) {
    pen.write(rest, page.prose, fit.face, theme.text);
    rest.cut_top(page.prediction ? gap : 0);
  }
  if (!page.prediction) return;
  pen.boxed(rest, {gap, gap}, theme.primary_wash, theme.primary, [&](Rect& inside) {
    pen.write(inside, lesson.revealed() ? "THE ANSWER" : "PREDICT", Face::small_bold,
              theme.primary);
    pen.write(inside, page.prediction->question, fit.face, theme.text);
    (lesson.revealed() ? write_answer : write_options)(pen, inside, *page.prediction, fit.face);
  });
}

void draw_fitted(Scene& scene, Rect box, const LessonPlayer& lesson, const char* id, auto write) {
  card(scene.canvas, box);
  box = box.inset(padding, gap);
  const auto fit = std::find_if(fits.begin(), fits.end() - 1, [&](Fit tried) {
    ProsePen ruler{.canvas = scene.canvas, .scene = &scene, .measuring = true};
    Rect rest = box;
    write(ruler, rest, lesson, tried);
    return rest.height >= 0;
  });
  ProsePen pen{scene.canvas, &scene};
  const IdScope scope(lesson.page().title);
  ScrollArea area(id, box);
  write(pen, area.rest, lesson, *fit);
}

void draw_slide_page(Scene& scene, Rect box, const LessonPlayer& lesson) {
  if (asks_about_change(lesson)) {
    const Rect left = box.cut_left(std::floor(box.width * 0.55F), gap);
    draw_fitted(scene, left, lesson, "change", write_change);
    box.width = std::floor(box.width);
  }
  draw_fitted(scene, box, lesson, "page", write_page);
}

Slide::Words words_of(const Page& page, bool in_loop) {
  using Words = Slide::Words;
  if (page.prediction) {
    const bool about_code = page.focus == Panel::source ||
                            (!in_loop && page.prediction->kind == Prediction::Kind::pick &&
                             page.source == SourceTab::program && !tells_whole_step(page.focus) &&
                             (page.panels.empty() || page.focus == page.panels.front()));
    return about_code ? Words::beside_source : Words::beside_picture;
  }
  // A list, a table or an image is there to be seen.
  const bool has_list = std::ranges::any_of(page.prose, [](const Block& block) {
    return block.depth > 0 || !block.cells.empty() || block.image;
  });
  if (std::ranges::count(page.prose, "flow", &Block::language) > 0) return Words::beside_source;
  if (page.kind == Page::Kind::plain) return has_list ? Words::beside_picture : Words::spoken;
  return page.kind == Page::Kind::summary ? Words::alone : Words::beside_source;
}

}  // namespace

bool is_in_loop(const State& state) {
  return state.base(state.stepping).loop.depth > 0 &&
         std::ranges::all_of(state.threads,
                             [](const ThreadState& thread) { return thread.callbacks.empty(); });
}

Slide slide_of(const LessonPlayer& lesson, bool in_loop) {
  const Page& page = lesson.page();
  return {.title = page.title,
          .count = fmt::format("{} of {}", lesson.page_number() + 1, lesson.lesson().pages.size()),
          .panels = page.panels,
          .draw_words = [&lesson](Scene& scene, Rect box) { draw_slide_page(scene, box, lesson); },
          .words = asks_about_change(lesson) ? Slide::Words::alone : words_of(page, in_loop),
          .focus = page.focus,
          .about_source = page.focus == Panel::source ||
                          (page.source == SourceTab::reactor && !tells_whole_step(page.focus))};
}

}  // namespace loopscope
