#include "ui/screens/home/lesson_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/guidance/way_through.h"
#include "trace/words.h"
#include "ui/scene/prose_view.h"
#include "ui/screens/home/cards.h"

namespace loopscope {
namespace {

constexpr float number_size = 30;

void draw_number(Canvas& canvas, Rect box, const Lesson& lesson, Standing standing) {
  const Theme& theme = canvas.theme;
  canvas.disc(box.centre(), number_size / 2,
              standing.finished ? theme.good_wash : theme.primary_wash);
  canvas.label(box, lesson.number() ? std::to_string(*lesson.number()) : "·", Face::small_bold,
               standing.finished ? theme.good : theme.primary, Align::centre);
}

void draw_card_footer(Canvas& canvas, Rect row, const Lesson& lesson, Standing standing) {
  const Theme& theme = canvas.theme;
  if (standing.page > 0) {
    const std::string text = standing.finished ? "Finished" : standing.place_text();
    const Colour ink = standing.finished ? theme.good : theme.primary;
    canvas.label(row.cut_right(canvas.width(text, Face::small_bold), 10), text, Face::small_bold,
                 ink);
    return draw_progress_bar(canvas, row, standing.finished ? standing.pages : standing.page,
                             standing.pages, ink);
  }
  std::string facts = lesson.minutes > 0 ? fmt::format("{} min · ", lesson.minutes) : "";
  facts += !lesson.saved_trace.empty() ? "a saved run"
           : !lesson.uses_libevent     ? "no libevent"
                                       : fmt::format("{} engine", engine_text(*lesson.run.engine));
  canvas.label(row, facts, Face::small, theme.muted);
}

// Returns the height that the card needs.
float write_card_words(ProsePen& pen, Rect box, const Lesson& lesson) {
  Rect inside = box.inset(card_padding);
  Rect title = inside;
  title.cut_left(number_size + 10);
  title.cut_top(4);
  pen.write(title, lesson.title, Face::bold, pen.canvas.theme.text);
  inside.cut_top(std::max(title.y - inside.y, number_size), gap);
  pen.write(inside, lesson.about, Face::small, pen.canvas.theme.muted);
  return inside.y - box.y + gap + card_footer_height + card_padding;
}

bool draw_card(Canvas& canvas, Rect box, const Lesson& lesson, Standing standing) {
  const Theme& theme = canvas.theme;
  const bool hot = Canvas::hovered(box);
  canvas.box(box, theme.card, hot ? theme.primary : theme.border, 8, hot ? 2 : 1);
  ProsePen pen{canvas};
  write_card_words(pen, box, lesson);
  Rect inside = box.inset(card_padding);
  draw_number(canvas, {inside.x, inside.y, number_size, number_size}, lesson, standing);
  draw_card_footer(canvas, inside.cut_bottom(card_footer_height), lesson, standing);
  return Canvas::clicked(box);
}

// In the order in which they first appear.
std::vector<std::vector<const Lesson*>> sections_of(const Course& course) {
  std::vector<std::vector<const Lesson*>> sections;
  for (const Lesson& lesson : course.lessons) {
    const auto section = std::ranges::find(sections, lesson.section,
                                           [](const auto& members) { return members[0]->section; });
    (section == sections.end() ? sections.emplace_back() : *section).push_back(&lesson);
  }
  return sections;
}

struct Cell {
  const Lesson* lesson;
  bool begins_section;
};

// A section shares a row with the one before only if all of it fits there.
std::vector<std::vector<Cell>> rows_of(const Course& course, std::size_t columns) {
  std::vector<std::vector<Cell>> rows;
  for (const std::vector<const Lesson*>& section : sections_of(course)) {
    if (rows.empty() || !rows.back().front().begins_section ||
        rows.back().size() + section.size() > columns) {
      rows.emplace_back();
    }
    for (const Lesson* lesson : section) {
      if (rows.back().size() == columns) rows.emplace_back();
      rows.back().push_back({lesson, lesson == section.front()});
    }
  }
  return rows;
}

std::vector<std::vector<Cell>> rows_of(const std::vector<const Lesson*>& lessons,
                                       std::size_t columns) {
  std::vector<std::vector<Cell>> rows;
  for (const Lesson* lesson : lessons) {
    if (rows.empty() || rows.back().size() == columns) rows.emplace_back();
    rows.back().push_back({lesson, false});
  }
  return rows;
}

// Returns true if the student asks for all the lessons.
bool draw_path_heading(Canvas& canvas, Rect row, const Course& course) {
  const std::string all = fmt::format("Show all {}", course.lessons.size());
  const bool asked =
      button(canvas, row.cut_right(button_width(canvas, all), gap).with_height(button_height), all);
  canvas.label(row, "Your path, in order", Face::large, canvas.theme.text);
  return asked;
}

const Lesson* draw_row(Canvas& canvas, Rect& rest, const std::vector<Cell>& cells, float wide,
                       const Progress& progress) {
  ProsePen ruler{.canvas = canvas, .measuring = true};
  float high = 0;
  for (const Cell& cell : cells) {
    high = std::max(high, write_card_words(ruler, {0, 0, wide, 0}, *cell.lesson));
  }
  Rect headings = rest.cut_top(cells.front().begins_section ? 42 : 0);
  Rect row = rest.cut_top(high, card_gap);
  const Lesson* clicked = nullptr;
  for (const auto& [lesson, begins_section] : cells) {
    const Rect heading = headings.cut_left(wide, card_gap);
    if (begins_section) {
      canvas.label(heading, lesson->section.empty() ? "Lessons" : lesson->section, Face::large,
                   canvas.theme.text);
    }
    if (draw_card(canvas, row.cut_left(wide, card_gap), *lesson, Standing(*lesson, progress))) {
      clicked = lesson;
    }
  }
  return clicked;
}

}  // namespace

const Lesson* draw_lesson_list(Canvas& canvas, Rect& rest, const Course& course,
                               Progress& progress) {
  const CardGrid grid(rest.width);
  const LearningPath* const path = chosen_path(course, progress);
  if (path != nullptr && draw_path_heading(canvas, rest.cut_top(42), course)) progress.path.clear();
  const Lesson* chosen = nullptr;
  for (const std::vector<Cell>& row : path != nullptr
                                          ? rows_of(lessons_on(course, path), grid.columns)
                                          : rows_of(course, grid.columns)) {
    if (const Lesson* clicked = draw_row(canvas, rest, row, grid.card_width, progress))
      chosen = clicked;
  }
  return chosen;
}

}  // namespace loopscope
