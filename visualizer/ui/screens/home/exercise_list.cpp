#include "ui/screens/home/exercise_list.h"

#include <fmt/format.h>

#include "ui/scene/prose_view.h"
#include "ui/screens/home/cards.h"

namespace loopscope {
namespace {

ExerciseProgress progress_in(const Exercise& exercise, const Progress& progress) {
  const auto found = progress.exercises.find(exercise.cover.key);
  return found == progress.exercises.end() ? ExerciseProgress{} : found->second;
}

// Returns the height that the card needs.
float write_words(ProsePen& pen, Rect box, const Exercise& exercise) {
  Rect inside = box.inset(card_padding);
  pen.write(inside, exercise.cover.title, Face::bold, pen.canvas.theme.text);
  inside.cut_top(4);
  pen.write(inside, exercise.cover.about, Face::small, pen.canvas.theme.muted);
  return inside.y - box.y + gap + card_footer_height + card_padding;
}

bool draw_exercise_card(Canvas& canvas, Rect box, const Exercise& exercise,
                        const ExerciseProgress& progress) {
  const Theme& theme = canvas.theme;
  const bool hot = Canvas::hovered(box);
  canvas.box(box, theme.card,
             hot               ? theme.primary
             : progress.passed ? theme.good
                               : theme.border,
             8, hot ? 2 : 1);
  ProsePen pen{canvas};
  write_words(pen, box, exercise);

  Rect footer = box.inset(card_padding).cut_bottom(card_footer_height);
  if (progress.passed) {
    badge(canvas, footer, "Passed", theme.good, theme.good_wash);
  } else if (!progress.file.empty()) {
    badge(canvas, footer, "Begun", theme.primary, theme.primary_wash);
  }
  const Lesson& cover = exercise.cover;
  std::string facts = cover.minutes > 0 ? fmt::format("{} min", cover.minutes) : "";
  if (cover.number() && cover.key == cover.name)
    facts += fmt::format(" · after lesson {}", *cover.number());
  canvas.label(footer, facts, Face::small, theme.muted);
  return Canvas::clicked(box);
}

struct Section {
  std::string_view title;
  std::string_view about;
  std::vector<const Exercise*> members;
};

void draw_exercises_heading(Canvas& canvas, Rect& rest, const Section& section,
                            const Progress& progress) {
  const auto passed = std::ranges::count_if(
      section.members, [&](const Exercise* one) { return progress_in(*one, progress).passed; });
  Rect row = rest.cut_top(38);
  canvas.label(row.cut_right(150), fmt::format("{} of {} passed", passed, section.members.size()),
               Face::small, canvas.theme.muted, Align::right);
  canvas.label(row, section.title, Face::heading, canvas.theme.text);
  rest.cut_top(canvas.paragraph(rest, section.about, Face::body, canvas.theme.muted), card_gap);
}

const Exercise* draw_cards(Canvas& canvas, Rect& rest, std::span<const Exercise* const> members,
                           const Progress& progress) {
  const auto [columns, wide] = CardGrid(rest.width);
  const Exercise* clicked = nullptr;
  while (!members.empty()) {
    const auto cells = members.first(std::min(members.size(), columns));
    members = members.subspan(cells.size());
    ProsePen ruler{.canvas = canvas, .measuring = true};
    float high = 0;
    for (const Exercise* one : cells)
      high = std::max(high, write_words(ruler, {0, 0, wide, 0}, *one));
    Rect row = rest.cut_top(high, card_gap);
    for (const Exercise* one : cells) {
      if (draw_exercise_card(canvas, row.cut_left(wide, card_gap), *one,
                             progress_in(*one, progress)))
        clicked = one;
    }
  }
  return clicked;
}

}  // namespace

const Exercise* draw_exercise_list(Frame& frame, Rect box, const ExerciseList& list,
                                   const Progress& progress) {
  std::array<Section, 2> sections{
      {{"Exercises",
        "Mend a small program. Each save shows a pass, or the step that went "
        "wrong."},
       {"Labs",
        "Write a part of the classic engine, or a whole small reactor, and watch your code run in "
        "the same panels."}}};
  for (const Exercise& exercise : list.exercises)
    sections[exercise.lab ? 1 : 0].members.push_back(&exercise);

  Canvas& canvas = frame.canvas;
  ScrollArea area("exercise list", box);
  scroll_by_keys(frame, area);
  Rect& rest = area.rest;
  rest = rest.inset(std::max((rest.width - 1280) / 2, 24.0F), 12);
  for (const std::string& mistake : list.mistakes) {
    rest.cut_top(canvas.paragraph(rest, mistake, Face::small, canvas.theme.bad), card_gap);
  }
  const Exercise* chosen = nullptr;
  for (const Section& section : sections) {
    if (section.members.empty()) continue;
    draw_exercises_heading(canvas, rest, section, progress);
    if (const Exercise* clicked = draw_cards(canvas, rest, section.members, progress))
      chosen = clicked;
    rest.cut_top(card_gap);
  }
  return chosen;
}

}  // namespace loopscope
