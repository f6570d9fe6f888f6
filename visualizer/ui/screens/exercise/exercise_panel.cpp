#include "ui/screens/exercise/exercise_panel.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/words.h"
#include "ui/scene/prose_view.h"

namespace loopscope {
namespace {

using VerdictKind = Verdict::Kind;
using Tab = ExercisePanel::Tab;

constexpr std::string_view exercise_help =
    "Edit your file in the Edit tab, or in any editor. Each time you save it, it is compiled, run "
    "and "
    "checked.\n\nThe checks look at what the program does, in several scenarios, so it must not "
    "count on the times that the task gives for what comes from outside. If one fails, the panels "
    "show that run at the step at which it went wrong, and you can step back to see why.";

std::string status_text(const ExercisePanel& panel) {
  if (panel.busy || !panel.verdict) return "Compiling and running …";
  if (const std::optional<std::size_t> next = panel.verdict->next_stage())
    return fmt::format("Stage {} goes wrong at step {}", *next + 1, *panel.verdict->step);
  switch (panel.verdict->kind) {
    case VerdictKind::passed: return "Passed";
    case VerdictKind::unchecked: return "It runs to its end";
    case VerdictKind::not_built: return "It does not compile";
    default: return fmt::format("Not yet: it goes wrong at step {}", *panel.verdict->step);
  }
}

// Returns true if it was clicked.
bool draw_status(Canvas& canvas, Rect row, const ExercisePanel& panel) {
  const Theme& theme = canvas.theme;
  const VerdictKind kind =
      panel.busy || !panel.verdict ? VerdictKind::unchecked : panel.verdict->kind;
  const auto [ink, wash] = kind == VerdictKind::passed      ? std::pair(theme.good, theme.good_wash)
                           : kind == VerdictKind::unchecked ? std::pair(theme.muted, theme.well)
                                                            : std::pair(theme.bad, theme.bad_wash);
  canvas.box(row, wash, ink);
  canvas.label(row.inset(gap, 0), status_text(panel), Face::small_bold, ink, Align::centre);
  return Canvas::clicked(row);
}

// A tick, a cross, or a ring for what is not known.
void draw_mark(Canvas& canvas, Point at, std::optional<bool> met) {
  const Theme& theme = canvas.theme;
  if (!met) return canvas.ring(at, 6, theme.faint);
  canvas.disc(at, 9, *met ? theme.good_wash : theme.bad_wash);
  if (*met) {
    canvas.line(at + Point{-5, -1}, at + Point{-2, 3}, theme.good, 2);
    canvas.line(at + Point{-2, 3}, at + Point{4, -4}, theme.good, 2);
  } else {
    canvas.line(at + Point{-4, -4}, at + Point{3, 3}, theme.bad, 2);
    canvas.line(at + Point{-4, 3}, at + Point{3, -4}, theme.bad, 2);
  }
}

std::optional<bool> stage_passed(const ExercisePanel& panel, std::size_t stage) {
  return panel.verdict ? panel.verdict->stages[stage].passed : std::nullopt;
}

// A button for each stage. Only the one to work on gets a cross: the later ones are not yet begun.
void draw_stage_row(Canvas& canvas, Rect row, ExercisePanel& panel) {
  const Theme& theme = canvas.theme;
  const std::vector<ExerciseStage>& stages = panel.exercise.stages;
  const float width = (row.width + 3) / static_cast<float>(stages.size()) - 3;
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    const Rect box = row.cut_left(width, 3);
    const bool is_shown = stage == panel.stage;
    canvas.box(box, is_shown ? theme.primary_wash : theme.card,
               is_shown || Canvas::hovered(box) ? theme.primary : theme.border, 6,
               is_shown ? 2 : 1);
    Rect inside = box.inset((width - 32) / 2, 0);
    canvas.label(inside.cut_left(12, 2), std::to_string(stage + 1), Face::small_bold, theme.text);
    const bool is_next = panel.verdict && panel.verdict->next_stage() == stage;
    const bool passed = stage_passed(panel, stage).value_or(false);
    draw_mark(canvas, inside.top_middle() + Point{0, inside.height / 2},
              passed || is_next ? std::optional(passed) : std::nullopt);
    hint(canvas, box, stages[stage].title);
    if (Canvas::clicked(box)) panel.stage = stage;
  }
}

void draw_stage_heading(ProsePen& pen, Rect& rest, const ExercisePanel& panel) {
  const Exercise& exercise = panel.exercise;
  if (exercise.stages.empty()) return;
  const Theme& theme = pen.canvas.theme;
  pen.write(rest,
            fmt::format("STAGE {} OF {} · {}", panel.stage + 1, exercise.stages.size(),
                        count_text(exercise.points_of(panel.stage), "point")),
            Face::small_bold, theme.primary);
  pen.write(rest, exercise.stages[panel.stage].title, Face::bold, theme.text);
  rest.cut_top(6);
}

// The task as a whole introduces the first stage, and is there to look up in the others.
void draw_task(ProsePen& pen, Rect& rest, const ExercisePanel& panel) {
  const Theme& theme = pen.canvas.theme;
  const Exercise& exercise = panel.exercise;
  if (panel.stage == 0) pen.write(rest, exercise.task, Face::body, theme.text);
  if (exercise.stages.empty()) return;
  if (panel.stage == 0) rest.cut_top(padding);
  draw_stage_heading(pen, rest, panel);
  pen.write(rest, exercise.stages[panel.stage].task, Face::body, theme.text);
  if (panel.stage == 0) return;
  rest.cut_top(padding);
  pen.write(rest, "IN EVERY STAGE", Face::small_bold, theme.muted);
  pen.write(rest, exercise.task, Face::small, theme.muted);
}

void draw_points(ProsePen& pen, Rect& rest, const ExercisePanel& panel) {
  const Exercise& exercise = panel.exercise;
  if (exercise.stages.empty() || exercise.checks.empty()) return;
  int points = 0;
  for (std::size_t stage = 0; stage < exercise.stages.size(); ++stage)
    points += stage_passed(panel, stage).value_or(false) ? exercise.points_of(stage) : 0;
  pen.write(rest, fmt::format("You have {} of {}.", points, count_text(exercise.points(), "point")),
            Face::bold, pen.canvas.theme.text);
  rest.cut_top(6);
}

void draw_checks(ProsePen& pen, Rect& rest, const ExercisePanel& panel) {
  draw_stage_heading(pen, rest, panel);
  const std::vector<Check>& checks = panel.exercise.checks;
  for (std::size_t check = 0; check < checks.size(); ++check) {
    if (checks[check].stage != panel.stage) continue;
    Rect words = rest;
    const Point at = words.cut_left(20, 6).top_middle() + Point{0, 10};
    draw_mark(pen.canvas, at, panel.verdict ? panel.verdict->checks[check].met : std::nullopt);
    pen.write(words, checks[check].title, Face::small, pen.canvas.theme.text);
    rest.cut_top(words.y - rest.y, 5);
  }
}

void draw_failure(ProsePen& pen, Rect& rest, const Exercise& exercise, const Verdict& verdict) {
  const Theme& theme = pen.canvas.theme;
  pen.boxed(rest, {gap, gap}, theme.well, theme.border, [&](Rect& inside) {
    if (verdict.step && exercise.scenarios.size() > 1) {
      pen.write(inside,
                fmt::format("SCENARIO {} OF {}", verdict.scenario + 1, exercise.scenarios.size()),
                Face::small_bold, theme.muted);
      pen.write(inside, exercise.scenarios[verdict.scenario].name, Face::small, theme.text);
      inside.cut_top(6);
    }
    pen.write(inside, "EXPECTED", Face::small_bold, theme.primary);
    pen.write(inside, verdict.expected, Face::body, theme.text);
    inside.cut_top(6);
    pen.write(inside, "FOUND", Face::small_bold, theme.bad);
    pen.write(inside, verdict.found, Face::body, theme.text);
    if (!verdict.check || exercise.checks[*verdict.check].advice.empty()) return;
    inside.cut_top(6);
    pen.write(inside, exercise.checks[*verdict.check].advice, Face::small, theme.muted);
  });
}

void draw_result(ProsePen& pen, Rect& rest, const ExercisePanel& panel) {
  const Verdict verdict = panel.verdict.value_or(Verdict{});
  draw_points(pen, rest, panel);
  if (const std::size_t next = verdict.next_stage().value_or(panel.stage); next != panel.stage) {
    pen.write(rest, fmt::format("Work on stage {} next.", next + 1), Face::body,
              pen.canvas.theme.text);
    rest.cut_top(gap);
    return draw_checks(pen, rest, panel);
  }
  if (!verdict.expected.empty()) {
    draw_failure(pen, rest, panel.exercise, verdict);
  } else if (panel.verdict) {
    pen.write(rest,
              verdict.kind == VerdictKind::passed
                  ? "Every check holds. Step back through the run to see your code at work."
                  : "This copy has no checks, so it is for your instructor to grade.",
              Face::body, pen.canvas.theme.text);
  }
  rest.cut_top(gap);
  if (const Scene* scene = pen.scene;
      scene && verdict.step && *verdict.step != scene->replay.step()) {
    if (button(pen.canvas, rest.cut_top(28, gap), "Show the step that went wrong")) {
      scene->requests.go_to = verdict.step;
    }
  }
  draw_checks(pen, rest, panel);
}

void draw_hints(ProsePen& pen, ScrollArea& area, ExercisePanel& panel) {
  const Theme& theme = pen.canvas.theme;
  const std::span<const Hint> hints = panel.exercise.hints_of(panel.stage);
  const auto earlier = static_cast<int>(hints.data() - panel.exercise.hints.data());
  const std::size_t shown = std::min<std::size_t>(std::max(panel.hints - earlier, 0), hints.size());
  draw_stage_heading(pen, area.rest, panel);
  for (std::size_t hint = 0; hint < shown; ++hint) {
    pen.write(area.rest, fmt::format("HINT {}", hint + 1), Face::small_bold, theme.primary);
    pen.write(area.rest, hints[hint].text, Face::body, theme.text);
    area.rest.cut_top(padding);
  }
  if (shown == hints.size())
    return pen.write(area.rest, "There are no more hints.", Face::small, theme.muted);
  if (button(pen.canvas, area.rest.cut_top(button_height),
             fmt::format("Show hint {} of {}", shown + 1, hints.size()))) {
    panel.hints = earlier + static_cast<int>(shown) + 1;
  }
}

}  // namespace

const Verdict& ExercisePanel::take(Verdict latest) {
  if (verdict) tab = Tab::result;
  if (const std::optional<std::size_t> next = latest.next_stage()) {
    if (*next > furthest_stage) tab = Tab::task;
    furthest_stage = std::max(furthest_stage, stage = *next);
  }
  return verdict.emplace(std::move(latest));
}

std::optional<ProseLink> ExercisePanel::draw(Canvas& canvas, Rect box, const Scene* scene) {
  Rect inside =
      panel_card(canvas, box, {.title = exercise.lab ? "Lab" : "Exercise", .help = exercise_help});
  inside.cut_bottom(2);
  if (draw_status(canvas, inside.cut_top(30, 4), *this)) tab = Tab::result;
  if (!exercise.stages.empty()) draw_stage_row(canvas, inside.cut_top(28, 4), *this);
  Rect row = inside.cut_top(30, gap);
  canvas.line({row.x, row.bottom()}, row.bottom_right(), canvas.theme.border);
  constexpr std::array titles{"Task", "Result", "Hints"};
  for (const Tab one : {Tab::task, Tab::result, Tab::hints}) {
    if (loopscope::tab(canvas, row, titles[index_of(one)], tab == one)) tab = one;
  }

  ProsePen pen{canvas, scene};
  const IdScope scope(std::to_string(stage));
  ScrollArea area(titles[index_of(tab)], inside);
  if (tab == Tab::task) draw_task(pen, area.rest, *this);
  if (tab == Tab::result) draw_result(pen, area.rest, *this);
  if (tab == Tab::hints) draw_hints(pen, area, *this);
  if (pen.event && scene) scene->requests.event = pen.event;
  return pen.link;
}

}  // namespace loopscope
