#include "ui/screens/practice/answer_pad.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "course/problems/typed_answer.h"
#include "trace/words.h"
#include "ui/kit/search_field.h"
#include "ui/kit/widgets.h"

namespace loopscope {
namespace {

constexpr float cell_size = 40;
constexpr std::size_t longest_answer = 12;
constexpr std::array<std::string_view, 4> flag_columns{"INIT", "INSERTED", "TIMEOUT", "ACTIVE"};

void draw_name(Canvas& canvas, Rect box, const std::string& name) {
  const Theme& theme = canvas.theme;
  // Its colour in the run, where the first event is the library's ev_signal.
  const std::size_t id = static_cast<std::size_t>(name[0] - 'A') + 2;
  canvas.fill(box, theme.events[id % theme.events.size()], 6);
  canvas.label(box, name, Face::bold, theme.on_event, Align::centre);
}

// The names so far, each over its slot or its place in the order, and an empty box for the next.
void draw_names(Canvas& canvas, Rect& rest, std::string_view caption,
                const std::vector<std::string>& names, std::size_t first_number, bool open) {
  canvas.label(rest.cut_top(24), caption, Face::small_bold, canvas.theme.muted);
  Rect row = rest.cut_top(cell_size + 22, 4);
  const float wide = std::min(cell_size, row.width / longest_answer - 4);
  for (std::size_t index = 0; index < names.size() + (open ? 1 : 0); ++index) {
    Rect column = row.cut_left(wide, 4);
    const Rect box = column.cut_top(cell_size);
    if (index < names.size()) {
      draw_name(canvas, box, names[index]);
    } else {
      canvas.dashed_outline(box, canvas.theme.muted);
    }
    canvas.label(column, std::to_string(first_number + index), Face::small, canvas.theme.muted,
                 Align::centre);
  }
}

// Each over its place in the order. Those that `right` has otherwise, or not at all, are marked.
void draw_numbers(Canvas& canvas, Rect& rest, std::string_view caption,
                  const std::vector<Reading>& numbers, const Solution& right) {
  const Theme& theme = canvas.theme;
  canvas.label(rest.cut_top(24), caption, Face::small_bold, theme.muted);
  Rect row;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const std::string& text = numbers[index].text;
    const float wide = std::max(cell_size, canvas.width(text, Face::bold) + gap);
    if (row.width < wide) row = rest.cut_top(cell_size + 22, 4);
    Rect column = row.cut_left(wide, 4);
    const Rect box = column.cut_top(cell_size);
    const bool wrong = index >= right.parts.size() || right.parts[index].value != numbers[index];
    canvas.fill(box, wrong ? theme.bad_wash : theme.good_wash, 6);
    canvas.label(box, text, Face::bold, wrong ? theme.bad : theme.text, Align::centre);
    canvas.label(column, std::to_string(index + 1), Face::small, theme.muted, Align::centre);
  }
}

std::string list_text(const std::vector<Reading>& parts) {
  std::string text;
  for (const Reading& part : parts) text += (text.empty() ? "" : ", ") + part.text;
  return text;
}

}  // namespace

AnswerPad::AnswerPad(const Problem& problem)
    : flags_(problem.marked_lines.size(), *flag_named("INIT")) {}

std::vector<Reading> AnswerPad::response(const Problem& problem) const {
  std::vector<Reading> parts;
  if (problem.style.kind == ProblemKind::flags) {
    for (const int bits : flags_) parts.push_back(reading_of(Unit::flags, bits));
  }
  for (const std::string& name : names_) parts.push_back(reading_of({name}));
  if (problem.asks_for_numbers()) {
    for (const int number : numbers_typed(typed_).value_or(std::vector<int>{})) {
      parts.push_back(reading_of(Unit::number, number));
    }
  }
  if (problem.style.kind != ProblemKind::wait) return parts;
  const std::optional<Micros> time = time_typed(typed_);
  if (!time) return {};
  return {reading_of(Unit::time, time->count())};
}

bool AnswerPad::draw(Frame& frame, Rect& rest, const Problem& problem, const Solution* right) {
  Canvas& canvas = frame.canvas;
  const ProblemKind kind = problem.style.kind;
  if (kind == ProblemKind::flags) {
    draw_flags(canvas, rest, right);
  } else if (kind != ProblemKind::wait && !problem.asks_for_numbers()) {
    const std::size_t first = kind == ProblemKind::heap ? 0 : 1;
    if (!right) draw_choices(frame, rest, problem);
    draw_names(canvas, rest, "YOUR ANSWER", names_, first,
               !right && names_.size() < longest_answer);
    if (right && right->first_mistake(response(problem)))
      draw_names(canvas, rest, "THE RUN", right->answer(), first, false);
  } else if (!right) {
    return draw_field(canvas, rest, problem);
  } else if (kind == ProblemKind::wait) {
    canvas.label(rest.cut_top(button_height), "You said " + response(problem).front().text + ".",
                 Face::body, canvas.theme.muted);
  } else {
    draw_numbers(canvas, rest, "YOUR ANSWER", response(problem), *right);
    if (right->first_mistake(response(problem))) {
      std::vector<Reading> numbers;
      for (const Solution::Part& part : right->parts) numbers.push_back(part.value);
      draw_numbers(canvas, rest, "THE RUN", numbers, *right);
    }
  }
  return false;
}

// Beside it is what the text has been taken to mean.
bool AnswerPad::draw_field(Canvas& canvas, Rect& rest, const Problem& problem) {
  const bool is_list = problem.asks_for_numbers();
  Rect row = rest.cut_top(button_height + 4, gap);
  const std::optional<Key> key =
      search_field(canvas, row.cut_left(is_list ? row.width / 2 : 140, gap), typed_,
                   is_list ? "Numbers, in order" : "A number", std::exchange(fresh_, false));
  if (const std::vector<Reading> parts = response(problem); !parts.empty()) {
    canvas.label(row, "= " + list_text(parts), Face::body, canvas.theme.muted);
  } else if (!trimmed(typed_).empty()) {
    canvas.label(row, is_list ? "Write it like 5, 2, 0." : "Write it like 340, or 0.34 s.",
                 Face::small, canvas.theme.bad);
  } else if (!is_list) {
    canvas.label(row, "ms", Face::body, canvas.theme.muted);
  }
  fresh_ = key == Key::enter;  // Enter takes the keyboard away, even if nothing was typed
  return fresh_;
}

void AnswerPad::draw_choices(Frame& frame, Rect& rest, const Problem& problem) {
  Canvas& canvas = frame.canvas;
  canvas.label(rest.cut_top(24), "CLICK THE EVENTS IN ORDER, OR TYPE THEIR LETTERS",
               Face::small_bold, canvas.theme.muted);
  Rect row = rest.cut_top(cell_size, padding);
  const auto append = [&](const std::string& name) {
    if (names_.size() < longest_answer) names_.push_back(name);
  };
  for (const std::string& name : problem.events) {
    const Rect box = row.cut_left(cell_size, 4);
    draw_name(canvas, box, name);
    if (Canvas::clicked(box)) append(name);
  }
  for (const KeyPress& press : frame.keys) {
    for (const std::string& name : problem.events) {
      if (!press.control && press.key == static_cast<Key>(lower_case(name)[0])) append(name);
    }
  }
  row.cut_left(gap);
  const Rect undo = row.cut_left(button_width(canvas, "Undo")).with_height(button_height);
  hint(canvas, undo, "Left");
  const bool undone = button(canvas, undo, "Undo", names_.empty() ? Look::disabled : Look::plain);
  if ((undone || frame.pressed({Key::left})) && !names_.empty()) names_.pop_back();
}

void AnswerPad::draw_flags(Canvas& canvas, Rect& rest, const Solution* right) {
  const Theme& theme = canvas.theme;
  constexpr float label_room = 64;
  const float wide = std::min(std::floor((rest.width - label_room - 50) / 4), 96.0F);
  for (std::size_t index = 0; index < flags_.size(); ++index) {
    Rect row = rest.cut_top(button_height, 4);
    canvas.label(row.cut_left(label_room), fmt::format("After {}", index + 1), Face::small,
                 theme.muted);
    for (const std::string_view name : flag_columns) {
      const int bit = *flag_named(name);
      const Look unset = right ? Look::disabled : Look::plain;
      if (button(canvas, row.cut_left(wide - 4, 4), name,
                 flags_[index] & bit ? Look::chosen : unset) &&
          !right) {
        flags_[index] ^= bit;
      }
    }
    const bool wrong = right && right->parts[index].value != reading_of(Unit::flags, flags_[index]);
    const std::string note = !right ? hex_text(flags_[index]) : wrong ? "wrong" : "right";
    canvas.label(row.inset(2, 0), note, Face::small_bold,
                 !right  ? theme.muted
                 : wrong ? theme.bad
                         : theme.good);
  }
  rest.cut_top(gap);
}

}  // namespace loopscope
