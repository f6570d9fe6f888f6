#include "ui/screens/exercise/exercise_panel.h"

#include <fmt/format.h>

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

void draw_checks(ProsePen& pen, Rect& rest, const ExercisePanel& panel) {
  const std::vector<Check>& checks = panel.exercise.checks;
  for (std::size_t check = 0; check < checks.size(); ++check) {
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
  const std::vector<Prose>& hints = panel.exercise.hints;
  const std::size_t shown = std::min<std::size_t>(std::max(panel.hints, 0), hints.size());
  for (std::size_t hint = 0; hint < shown; ++hint) {
    pen.write(area.rest, fmt::format("HINT {}", hint + 1), Face::small_bold, theme.primary);
    pen.write(area.rest, hints[hint], Face::body, theme.text);
    area.rest.cut_top(padding);
  }
  if (shown == hints.size())
    return pen.write(area.rest, "There are no more hints.", Face::small, theme.muted);
  if (button(pen.canvas, area.rest.cut_top(button_height),
             fmt::format("Show hint {} of {}", shown + 1, hints.size()))) {
    panel.hints = static_cast<int>(shown) + 1;
  }
}

}  // namespace

std::optional<ProseLink> ExercisePanel::draw(Canvas& canvas, Rect box, const Scene* scene) {
  Rect inside =
      panel_card(canvas, box, {.title = exercise.lab ? "Lab" : "Exercise", .help = exercise_help});
  inside.cut_bottom(2);
  if (draw_status(canvas, inside.cut_top(30, 4), *this)) tab = Tab::result;
  Rect row = inside.cut_top(30, gap);
  canvas.line({row.x, row.bottom()}, row.bottom_right(), canvas.theme.border);
  constexpr std::array titles{"Task", "Result", "Hints"};
  for (const Tab one : {Tab::task, Tab::result, Tab::hints}) {
    if (loopscope::tab(canvas, row, titles[index_of(one)], tab == one)) tab = one;
  }

  ProsePen pen{canvas, scene};
  ScrollArea area(titles[index_of(tab)], inside);
  if (tab == Tab::task) pen.write(area.rest, exercise.task, Face::body, canvas.theme.text);
  if (tab == Tab::result) draw_result(pen, area.rest, *this);
  if (tab == Tab::hints) draw_hints(pen, area, *this);
  if (pen.event && scene) scene->requests.event = pen.event;
  return pen.link;
}

}  // namespace loopscope
