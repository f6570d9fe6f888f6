// A sequence diagram of the calls that led up to the present step.
#include <algorithm>
#include <cmath>

#include "model/diagrams/calls.h"
#include "ui/panels/panels.h"

namespace loopscope {
namespace {

constexpr StepIndex sequence_memory = 400;  // steps
constexpr float call_row_height = 29;
constexpr float party_height = 28;
constexpr float activation_width = 8;

struct Lifeline {
  std::string party;
  Rect head;
};

// In the order in which they come, but with the kernel last.
std::vector<Lifeline> lifelines_of(std::span<const SeenCall> calls) {
  std::vector<Lifeline> lines;
  for (const SeenCall& call : calls) {
    for (const PartyFunction& frame : call.stack) {
      if (std::ranges::count(lines, frame.party, &Lifeline::party) == 0)
        lines.push_back({frame.party});
    }
  }
  const auto kernel = std::ranges::find(lines, kernel_party, &Lifeline::party);
  if (kernel != lines.end()) std::rotate(kernel, kernel + 1, lines.end());
  return lines;
}

// Returns the width that their names leave over, which may be less than none.
float place_lifelines(const Canvas& canvas, Rect row, std::vector<Lifeline>& lines) {
  float needed = 0;
  for (Lifeline& line : lines) {
    line.head.width = canvas.width(line.party, Face::small_bold) + 14;
    needed += line.head.width;
  }
  const float spare = row.width - needed;
  const float between = std::max(spare, 0.0F) / static_cast<float>(lines.size());
  const float scale = std::min(row.width / needed, 1.0F);
  row.cut_left(between / 2);
  for (Lifeline& line : lines) line.head = row.cut_left(line.head.width * scale, between);
  return spare;
}

class SequenceDrawing {
 public:
  SequenceDrawing(Scene& scene, Rect room, std::span<const Lifeline> lines)
      : scene_(scene), canvas_(scene.canvas), theme_(scene.theme()), room_(room), lines_(lines) {}

  void draw_lifelines(std::string_view running) {
    for (const Lifeline& line : lines_) {
      const bool lit = line.party == running;
      const bool foreign = line.party == kernel_party || line.party == engine_party;
      canvas_.dashed_line(line.head.bottom_middle(), {line.head.centre().x, room_.bottom()},
                          theme_.border);
      canvas_.box(line.head.inset(1, 0),
                  lit       ? theme_.accent_wash
                  : foreign ? theme_.well
                            : theme_.card,
                  lit ? theme_.accent : theme_.faint, 6, lit ? 2 : 1);
      canvas_.label(line.head.inset(2, 0), line.party, Face::small_bold, theme_.text,
                    Align::centre);
    }
  }

  // A bar on a lifeline for each of its calls that is in progress.
  void draw_activations(Rect row, std::span<const PartyFunction> stack, bool last_is_new) {
    for (std::size_t depth = 0; depth < stack.size(); ++depth) {
      Rect bar{x_of(stack, depth) - activation_width / 2, row.y, activation_width, row.height};
      if (last_is_new && depth + 1 == stack.size()) bar.cut_top(row.height - 10);
      canvas_.fill(bar, with_alpha(theme_.primary, 0.35F));
    }
  }

  void draw_call(Rect row, const SeenCall& call) {
    const bool fresh = call.step == scene_.replay.step();
    const Colour ink = fresh ? theme_.accent : call.returned ? theme_.muted : theme_.text;
    if (Canvas::clicked(row)) scene_.requests.go_to = call.step;
    if (call.stack.empty()) {
      const float wide = std::min(canvas_.width(call.words, Face::small) + 20, row.width);
      const Rect note = row.cut_right(wide).inset(0, 3);
      canvas_.box(note, fresh ? theme_.accent_wash : theme_.well,
                  fresh ? theme_.accent : theme_.border, 11);
      return canvas_.label(note, call.words, Face::small, theme_.text, Align::centre);
    }
    const float from = x_of(call.stack, call.stack.size() - 2);
    const float to = x_of(call.stack, call.stack.size() - 1);
    const float y = row.bottom() - 7;
    const float thickness = call.returned && !fresh ? 1.2F : 2;
    const float wide = std::min(canvas_.width(call.words, Face::small) + 6, row.width);
    float words_x = to > from ? from + 7 : from - 7 - wide;
    if (call.stack.back().party == call.stack[call.stack.size() - 2].party) {
      canvas_.line({from, y - 10}, {to + 18, y - 10}, ink, thickness);
      canvas_.line({to + 18, y - 10}, {to + 18, y}, ink, thickness);
      canvas_.arrow({to + 18, y}, {to + 4, y}, ink, thickness);
      words_x = to + 22;
    } else {
      const float inset = std::copysign(activation_width / 2, to - from);
      canvas_.arrow({from + inset, y}, {to - inset, y}, ink, thickness);
    }
    const Rect words{std::max(std::min(words_x, row.right() - wide), row.x), row.y + 1, wide, 18};
    canvas_.fill(words, with_alpha(theme_.card, 0.85F));
    canvas_.label(words, call.words, Face::small, ink, Align::centre);
  }

 private:
  // A party that is called again before it has returned gets a second bar, beside the first.
  [[nodiscard]] float x_of(std::span<const PartyFunction> stack, std::size_t depth) const {
    const std::string& party = stack[depth].party;
    const auto nested = std::ranges::count(stack.first(depth), party, &PartyFunction::party);
    return std::ranges::find(lines_, party, &Lifeline::party)->head.centre().x +
           static_cast<float>(std::min<std::ptrdiff_t>(nested, 3)) * 5;
  }

  Scene& scene_;
  Canvas& canvas_;
  const Theme& theme_;
  Rect room_;
  std::span<const Lifeline> lines_;
};

void draw_sequence(Scene& scene, Rect box) {
  Rect inside = panel_card(scene.canvas, box, sequence_panel.heading(scene, ""));
  const StepIndex now = scene.replay.step();
  const std::vector<SeenCall> all =
      calls_between(scene.trace(), now - std::min(now, sequence_memory), now);
  std::vector<Lifeline> lines = lifelines_of(all);
  if (lines.empty()) return empty_note(scene.canvas, inside, "No call has been seen yet.");

  const Rect heads = inside.cut_top(party_height, 2);
  const auto fitting = static_cast<std::size_t>(std::max(inside.height / call_row_height, 1.0F));
  const auto calls = std::span(all).last(std::min(all.size(), fitting));
  if (place_lifelines(scene.canvas, heads, lines) < 0) {
    lines = lifelines_of(calls);
    if (!lines.empty()) place_lifelines(scene.canvas, heads, lines);
  }

  const auto innermost = std::find_if(all.rbegin(), all.rend(), [](const SeenCall& call) {
    return !call.stack.empty() && !call.returned;
  });
  SequenceDrawing drawing(scene, inside, lines);
  drawing.draw_lifelines(innermost == all.rend() ? "" : innermost->stack.back().party);
  std::span<const PartyFunction> stack;
  for (const SeenCall& call : calls) {
    const Rect row = inside.cut_top(call_row_height);
    if (!call.stack.empty()) stack = call.stack;
    drawing.draw_activations(row, stack, !call.stack.empty());
    drawing.draw_call(row, call);
  }
}

}  // namespace

const PanelDescription sequence_panel{
    .title = "Sequence",
    .help =
        "The latest calls of this thread, from top to bottom. Each class has a line, and so have "
        "each other function, libevent and the kernel. An arrow is a call; a grey one has "
        "returned. A bar runs down a line while a call is in progress. Click a call to go to "
        "it.\n\nIt is drawn from the call stacks of the steps, so a call in which no step was "
        "taken is not shown.",
    .draw = draw_sequence,
    .size_alone = Point{680, 480},
    .column = ColumnPlace{.height = 220, .in_use = [](const History&) { return false; }},
    .slide_width = 1.4F,
    .wants = [](const Scene&) { return Point{630, 380}; },
};

}  // namespace loopscope
