#include "ui/screens/practice/practice_activity.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/words.h"
#include "ui/scene/prose_view.h"
#include "ui/screens/practice/problem_pictures.h"
#include "ui/screens/reference/step_visit.h"

namespace loopscope {
namespace {

Prose prose_from(const std::string& markdown) {
  return parse_prose(split_lines(markdown));
}

std::string too_many_text(const Problem& problem, std::int64_t count) {
  if (problem.style.kind == ProblemKind::heap)
    return fmt::format("The heap has only {}.", count_text(count, "event"));
  if (problem.style.kind == ProblemKind::readiness)
    return fmt::format("The program makes only {}.", count_text(count, "read"));
  if (!problem.marked_lines.empty())
    return fmt::format("The program has only {}.", count_text(count, "numbered call"));
  return fmt::format("The loop makes only {}.", count_text(count, "call"));
}

std::string mistake_text(const Problem& problem, const Solution& solution, std::size_t part) {
  if (part == solution.parts.size()) return too_many_text(problem, std::ssize(solution.parts));
  const std::string& text = solution.parts[part].value.text;
  switch (problem.style.kind) {
    case ProblemKind::heap: return fmt::format("Slot {} holds `{}`.", part, text);
    case ProblemKind::wait: return fmt::format("The timeout is {}.", text);
    case ProblemKind::flags: return fmt::format("After call {} they are `{}`.", part + 1, text);
    case ProblemKind::readiness: return fmt::format("Read {} returns {}.", part + 1, text);
    case ProblemKind::buffers:
      return problem.marked_lines.empty()
                 ? fmt::format("At call {} the input's length is {}.", part + 1, text)
                 : fmt::format("After call {} the length is {}.", part + 1, text);
    default: return fmt::format("Call {} is for `{}`.", part + 1, text);
  }
}

// What has happened since the part before the one at this step, as a list.
std::string lead_up_to(StepIndex step, const Solution& solution) {
  std::string list;
  for (const Solution::Remark& remark : solution.working) {
    if (remark.step > step) break;
    list += fmt::format("- {}\n", remark.text);
    if (remark.step < step &&
        std::ranges::count(solution.parts, remark.step, &Solution::Part::step) > 0)
      list.clear();
  }
  return list;
}

// One of a row of buttons, cut from its left.
bool option(Canvas& canvas, Rect& row, std::string_view label, bool chosen) {
  const Rect box = row.cut_left(button_width(canvas, label), 2);
  return button(canvas, box, label, chosen ? Look::chosen : Look::plain) && !chosen;
}

}  // namespace

PracticeActivity::Round::Round(Problem a_problem)
    : problem(std::move(a_problem)),
      question(prose_from(problem.question)),
      code(code_lines(problem.program)),
      pad(problem) {}

PracticeActivity::PracticeActivity(Host& host) : host_(host), round_(host.problem(style_)) {}

void PracticeActivity::next_problem() {
  round_ = Round(host_.problem(style_));
}

void PracticeActivity::check() {
  Trace trace = host_.run_of(round_.problem);
  round_.solution = solve(round_.problem, trace);
  round_.run = std::make_shared<Player>(std::move(trace));
  round_.mistake = round_.solution.first_mistake(round_.pad.response(round_.problem));
  ++answered_;
  right_ += round_.mistake ? 0 : 1;
}

Prose PracticeActivity::verdict() const {
  const std::string answer = answer_text(round_.problem, round_.solution.answer());
  return prose_from(round_.mistake ? mistake_text(round_.problem, round_.solution, *round_.mistake)
                                   : fmt::format("The run gives {}.", answer));
}

// At the step that decides the first thing that the student had wrong.
void PracticeActivity::see_the_run() {
  const Solution& solution = round_.solution;
  const std::size_t part = round_.mistake.value_or(solution.parts.size());
  const StepIndex step =
      part < solution.parts.size() ? solution.parts[part].step : solution.deciding_step;
  Prose words = round_.question;
  for (const Block& block : verdict()) words.push_back(block);
  if (round_.problem.asks_for_numbers()) {
    for (const Block& block : prose_from(lead_up_to(step, solution))) words.push_back(block);
  }
  visit_ = std::make_unique<StepVisit>(
      round_.run, [step](const Trace&) { return step; }, std::string(round_.problem.title()), words,
      panels_for(round_.problem));
}

Activity::Then PracticeActivity::draw(Frame& frame) {
  if (visit_) {
    if (visit_->draw(frame) == Then::leave) visit_.reset();
    return Then::stay;
  }
  Rect box = frame.screen.inset(gap, gap - 1);
  frame.folds = true;
  const bool narrow = box.width < 980;
  const float rows = box.width < 560 ? 3 : narrow ? 2 : 1;
  const bool leave = draw_toolbar(frame, box.cut_top(rows * (button_height + 4) - 4, gap));
  const IdScope scope(round_.problem.program);  // a new problem is scrolled to its top
  draw_program(frame.canvas, narrow ? box.cut_top(box.height * 0.42F, gap)
                                    : box.cut_left(std::min(box.width * 0.54F, 760.0F), gap));
  draw_question(frame, box);
  return leave ? Then::leave : Then::stay;
}

bool PracticeActivity::draw_toolbar(Frame& frame, Rect rows) {
  Rect row = rows.cut_top(button_height, 4);
  Canvas& canvas = frame.canvas;
  canvas.set_region("toolbar");
  const bool leave =
      button(canvas, row.cut_left(button_width(canvas, "Lessons"), padding), "Lessons");
  canvas.label(row.cut_left(canvas.width("Practice", Face::bold), 2 * padding), "Practice",
               Face::bold, canvas.theme.text);
  const ProblemStyle before = style_;
  const std::string_view label = mixed_ ? "Every kind" : round_.problem.title();
  const Rect kinds = row.cut_left(button_width(canvas, label, Icon::down), padding);
  if (Popup menu{"kinds", button(canvas, kinds, label, Look::plain, Icon::down), kinds, 260}) {
    if (menu.item(canvas, "Every kind in turn")) mixed_ = true;
    for (std::size_t kind = 0; kind < problem_titles.size(); ++kind) {
      if (!menu.item(canvas, problem_titles[kind])) continue;
      style_.kind = static_cast<ProblemKind>(kind);
      mixed_ = false;
    }
  }
  if (rows.height > 0) row = rows.cut_top(button_height, 4);
  for (const auto difficulty : {Difficulty::easy, Difficulty::medium, Difficulty::hard}) {
    const std::string_view name = difficulty_names[index_of(difficulty)];
    if (option(canvas, row, name, style_.difficulty == difficulty)) style_.difficulty = difficulty;
  }
  row.cut_left(padding);
  if (rows.height > 0) row = rows;
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    if (option(canvas, row, engine_title(engine), style_.engine == engine)) style_.engine = engine;
  }
  if (answered_ > 0) {
    canvas.label(row.inset(gap, 0), fmt::format("{} of {} right", right_, answered_),
                 Face::small_bold, canvas.theme.muted, Align::right);
  }
  if (style_ != before) next_problem();
  return leave || frame.pressed({Key{'l'}});
}

void PracticeActivity::draw_program(Canvas& canvas, Rect box) const {
  canvas.set_region("program");
  card(canvas, box);
  ScrollArea area("program", box.inset(padding, gap), true);
  for (const CodeLine& line : round_.code) {
    const Rect row = area.rest.cut_top(line.text.empty() ? gap : 19);
    area.content_width =
        std::max(area.content_width, draw_code(canvas, row.top_left(), line, Face::mono_small));
  }
}

void PracticeActivity::draw_question(Frame& frame, Rect box) {
  Canvas& canvas = frame.canvas;
  const Theme& theme = canvas.theme;
  canvas.set_region("question");
  card(canvas, box);
  ScrollArea area("question", box.inset(20, 16));
  Rect& rest = area.rest;
  ProsePen pen{canvas};
  pen.write(rest, round_.problem.title(), Face::large, theme.text);
  rest.cut_top(gap);
  pen.write(rest, round_.question, Face::body, theme.text);
  pen.write(rest, "Time passes only in usleep and in the loop's waits.", Face::small, theme.muted);
  rest.cut_top(padding);

  canvas.set_region("answer");
  const bool entered =
      round_.pad.draw(frame, rest, round_.problem, round_.run ? &round_.solution : nullptr);
  if (round_.run) {
    canvas.set_region("verdict");
    const Colour ink = round_.mistake ? theme.bad : theme.good;
    const Colour wash = round_.mistake ? theme.bad_wash : theme.good_wash;
    pen.boxed(rest, {padding, gap}, wash, ink, [&, words = verdict()](Rect& inside) {
      pen.write(inside, round_.mistake ? "Not quite" : "Right", Face::bold, ink);
      pen.write(inside, words, Face::body, theme.text);
    });
    rest.cut_top(padding);
  }
  canvas.set_region("buttons");
  draw_buttons(frame, rest.cut_top(button_height + 4), entered || frame.pressed({Key::enter}));
}

void PracticeActivity::draw_buttons(Frame& frame, Rect row, bool entered) {
  Canvas& canvas = frame.canvas;
  const auto pressed = [&](std::string_view label, Look look) {
    const Rect box = row.cut_left(button_width(canvas, label) + padding, gap);
    if (look == Look::primary) hint(canvas, box, "Enter");
    return button(canvas, box, label, look) || (entered && look == Look::primary);
  };
  const bool wrong = round_.mistake.has_value();
  if (round_.run) {
    if (pressed("See why", wrong ? Look::primary : Look::plain)) return see_the_run();
  } else if (pressed("Check", round_.pad.response(round_.problem).empty() ? Look::disabled
                                                                          : Look::primary)) {
    return check();
  }
  if (!pressed(round_.run ? "Next problem" : "Skip",
               round_.run && !wrong ? Look::primary : Look::plain)) {
    return;
  }
  if (mixed_) {
    style_.kind = static_cast<ProblemKind>((index_of(style_.kind) + 1) % problem_titles.size());
  }
  next_problem();
}

}  // namespace loopscope
