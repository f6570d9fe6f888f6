#include "ui/screens/lesson/lesson_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "course/playback/page_progress.h"
#include "trace/words.h"
#include "ui/scene/prose_view.h"

namespace loopscope {
namespace {

constexpr float widest_list = 1280;
constexpr float narrowest_card = 290;
constexpr float card_gap = 12;
constexpr float card_padding = 14;
constexpr float number_size = 30;
constexpr float footer_height = 24;

// How far the user has come in one lesson.
struct Standing {
  std::size_t page = 0;  // from 1; 0 if it has not been opened
  bool finished = false;
};

Standing standing_in(const Lesson& lesson, const Progress& progress) {
  const auto record = progress.lessons.find(lesson.key);
  if (record == progress.lessons.end()) return {};
  return {page_left_at(lesson, record->second) + 1, record->second.finished};
}

std::string place_text(const Lesson& lesson, Standing standing) {
  return fmt::format("Page {} of {}", standing.page, lesson.pages.size());
}

// The lesson last opened, or if that is finished, the next one that is not.
const Lesson* lesson_to_continue(const Course& course, const Progress& progress) {
  const std::vector<Lesson>& lessons = course.lessons;
  const auto last = std::ranges::find(lessons, progress.last_lesson, &Lesson::key);
  const std::size_t first = last == lessons.end() ? 0 : last - lessons.begin();
  for (std::size_t offset = 0; offset < lessons.size(); ++offset) {
    const Lesson& lesson = lessons[(first + offset) % lessons.size()];
    if (!standing_in(lesson, progress).finished) return &lesson;
  }
  return nullptr;
}

void draw_bar(Canvas& canvas, Rect box, std::size_t done, std::size_t total, Colour colour) {
  box = box.with_height(6);
  canvas.fill(box, canvas.theme.border, 3);
  if (done == 0) return;
  box.width *= static_cast<float>(done) / static_cast<float>(total);
  canvas.fill(box, colour, 3);
}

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
  const auto finished =
      static_cast<std::size_t>(std::ranges::count_if(course.lessons, [&](const Lesson& lesson) {
        return standing_in(lesson, progress).finished;
      }));
  if (row.width > 720) {
    Rect tally = row.cut_right(220, gap).with_height(40);
    canvas.label(tally.cut_top(26),
                 fmt::format("{} of {} finished", finished,
                             count_text(std::ssize(course.lessons), "lesson")),
                 Face::small, theme.muted, Align::right);
    draw_bar(canvas, tally, finished, course.lessons.size(), theme.good);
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
    pen.write(inside,
              begun ? fmt::format("{}: {}", place_text(lesson, standing),
                                  lesson.pages[standing.page - 1].title)
                    : lesson.about,
              Face::body, theme.muted);
    if (stacked) action = inside.cut_top(40 + 2 * gap);
  });
  const float middle = (action.width > 130 ? action : box).centre().y;
  button(canvas, {action.x, middle - 20, action.width, 40}, begun ? "Continue" : "Start",
         Look::primary, Icon::forward);
  return Canvas::clicked(box);
}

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
    const std::string text = standing.finished ? "Finished" : place_text(lesson, standing);
    const Colour ink = standing.finished ? theme.good : theme.primary;
    const std::size_t pages = lesson.pages.size();
    canvas.label(row.cut_right(canvas.width(text, Face::small_bold), 10), text, Face::small_bold,
                 ink);
    return draw_bar(canvas, row, standing.finished ? pages : standing.page, pages, ink);
  }
  std::string facts = lesson.minutes > 0 ? fmt::format("{} min · ", lesson.minutes) : "";
  facts += lesson.saved_trace.empty() ? fmt::format("{} engine", engine_text(*lesson.run.engine))
                                      : "a saved run";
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
  return inside.y - box.y + gap + footer_height + card_padding;
}

bool draw_card(Canvas& canvas, Rect box, const Lesson& lesson, Standing standing) {
  const Theme& theme = canvas.theme;
  const bool hot = Canvas::hovered(box);
  canvas.box(box, theme.card, hot ? theme.primary : theme.border, 8, hot ? 2 : 1);
  ProsePen pen{canvas};
  write_card_words(pen, box, lesson);
  Rect inside = box.inset(card_padding);
  draw_number(canvas, {inside.x, inside.y, number_size, number_size}, lesson, standing);
  draw_card_footer(canvas, inside.cut_bottom(footer_height), lesson, standing);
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
    if (draw_card(canvas, row.cut_left(wide, card_gap), *lesson, standing_in(*lesson, progress))) {
      clicked = lesson;
    }
  }
  return clicked;
}

void draw_mistakes(Canvas& canvas, Rect& rest, const Course& course) {
  ProsePen pen{canvas};
  for (const std::string& mistake : course.mistakes) {
    pen.boxed(rest, {padding, gap}, canvas.theme.bad_wash, canvas.theme.bad, [&](Rect& inside) {
      pen.write(inside, "A lesson could not be read", Face::small_bold, canvas.theme.bad);
      pen.write(inside, mistake, Face::small, canvas.theme.text);
    });
    rest.cut_top(card_gap);
  }
}

}  // namespace

const Lesson* draw_lesson_list(Canvas& canvas, Rect box, const Course& course,
                               const Progress& progress) {
  ScrollArea area("lesson list", box);
  Rect& rest = area.rest;
  rest = rest.inset(std::max((rest.width - widest_list) / 2, rest.width < 520 ? gap : 24.0F), 20);
  draw_heading(canvas, rest.cut_top(64, rest.width < 560 ? 28 : 18), course, progress);
  draw_mistakes(canvas, rest, course);

  const Lesson* chosen = nullptr;
  if (const Lesson* next = lesson_to_continue(course, progress);
      next && draw_invitation(canvas, rest, *next, standing_in(*next, progress))) {
    chosen = next;
  }
  rest.cut_top(card_gap);
  const float columns =
      std::max(std::floor((rest.width + card_gap) / (narrowest_card + card_gap)), 1.0F);
  const float wide = (rest.width + card_gap) / columns - card_gap;
  for (const std::vector<Cell>& row : rows_of(course, static_cast<std::size_t>(columns))) {
    if (const Lesson* clicked = draw_row(canvas, rest, row, wide, progress)) chosen = clicked;
  }
  rest.cut_top(card_gap);
  return chosen;
}

}  // namespace loopscope
