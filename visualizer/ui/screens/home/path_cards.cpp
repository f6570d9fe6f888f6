#include "ui/screens/home/path_cards.h"

#include <fmt/format.h>

#include <cmath>

#include "course/guidance/way_through.h"
#include "trace/words.h"
#include "ui/kit/tick.h"
#include "ui/scene/prose_view.h"
#include "ui/screens/home/cards.h"

namespace loopscope {
namespace {

std::string length_text(std::span<const Lesson* const> lessons) {
  int minutes = 0;
  for (const Lesson* lesson : lessons) minutes += lesson->minutes;
  const std::string count = count_text(std::ssize(lessons), "lesson");
  if (minutes == 0) return count;
  if (minutes < 90) return fmt::format("{} · {} min", count, minutes);
  return fmt::format("{} · {:g} hours", count, std::round(minutes / 30.0) / 2);
}

// A line with a stop for each lesson, which is filled once that is finished.
void draw_stops(Canvas& canvas, Rect row, std::span<const Lesson* const> lessons,
                const Progress& progress, Colour background) {
  if (lessons.empty()) return;
  const Theme& theme = canvas.theme;
  const float pitch = std::min(row.width / static_cast<float>(lessons.size()), 28.0F);
  const float radius = std::min(pitch * 0.36F, 5.0F);
  Point at = row.left_middle() + Point{radius + 1, 0};
  canvas.line(at, at + Point{pitch * static_cast<float>(lessons.size() - 1), 0}, theme.faint, 1.5F);
  for (const Lesson* lesson : lessons) {
    const bool finished = has_finished(progress, *lesson);
    canvas.disc(at, radius, finished ? theme.good : background);
    canvas.ring(at, radius, finished ? theme.good : theme.faint);
    hint(canvas, Rect::around(at, pitch, row.height), lesson->numbered_title());
    at.x += pitch;
  }
}

// Returns the height that the card needs.
float write_path_words(ProsePen& pen, Rect box, const LearningPath& path, bool chosen) {
  const Theme& theme = pen.canvas.theme;
  Rect inside = box.inset(card_padding, 10);
  Rect title = inside;
  const Rect radio = title.cut_left(16, 8).cut_top(Canvas::line_height(Face::bold));
  if (!pen.measuring) draw_radio(pen.canvas, radio.centre(), chosen);
  pen.write(title, path.title, Face::bold, chosen ? theme.primary : theme.text);
  inside.cut_top(title.y - inside.y, 2);
  pen.write(inside, path.about, Face::small, theme.muted);
  return inside.y - box.y + card_footer_height + 10;
}

bool draw_path_card(Canvas& canvas, Rect box, const Course& course, const LearningPath& path,
                    const Progress& progress) {
  const Theme& theme = canvas.theme;
  const bool chosen = &path == chosen_path(course, progress);
  const bool lit = chosen || Canvas::hovered(box);
  canvas.box(box, theme.card, lit ? theme.primary : theme.border, 8, lit ? 2 : 1);
  ProsePen pen{canvas};
  write_path_words(pen, box, path, chosen);

  const std::vector<const Lesson*> lessons = lessons_on(course, &path);
  const std::string length = length_text(lessons);
  Rect footer = box.inset(card_padding, gap).cut_bottom(card_footer_height);
  canvas.label(footer.cut_right(canvas.width(length, Face::small), gap), length, Face::small,
               theme.muted);
  draw_stops(canvas, footer, lessons, progress, theme.card);
  return Canvas::clicked(box);
}

}  // namespace

void draw_path_cards(Canvas& canvas, Rect& rest, const Course& course, Progress& progress) {
  std::span<const LearningPath> paths = course.paths;
  if (paths.empty()) return;
  canvas.label(rest.cut_top(42), "Choose a path", Face::large, canvas.theme.text);
  const CardGrid grid(rest.width, paths.size());
  while (!paths.empty()) {
    const auto cells = paths.first(std::min(paths.size(), grid.columns));
    paths = paths.subspan(cells.size());
    ProsePen ruler{.canvas = canvas, .measuring = true};
    float high = 0;
    for (const LearningPath& path : cells)
      high = std::max(high, write_path_words(ruler, {0, 0, grid.card_width, 0}, path, false));
    Rect row = rest.cut_top(high, card_gap);
    for (const LearningPath& path : cells) {
      if (draw_path_card(canvas, row.cut_left(grid.card_width, card_gap), course, path, progress))
        progress.path = progress.path == path.title ? "" : path.title;
    }
  }
}

}  // namespace loopscope
