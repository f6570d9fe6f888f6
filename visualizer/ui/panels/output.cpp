// What the program has printed, up to the present step.
#include <cmath>

#include "trace/program_words.h"
#include "ui/panels/panels.h"

namespace loopscope {
namespace {

constexpr std::size_t most_lines = 500;
constexpr std::size_t most_bytes = 40'000;

struct OutputLine {
  std::string text;
  StepIndex step = 0;
  bool error = false;
  bool from_outside = false;
};

// The end of the output, since a program may print without limit.
std::vector<OutputLine> last_lines(const Scene& scene) {
  const Trace& trace = scene.trace();
  const std::vector<std::uint32_t>& steps = scene.replay.history().output;
  const auto text_of = [&](StepIndex step) -> std::string_view {
    const Record& record = trace.records[step];
    if (record.kind != Step::output) return {};
    const std::string_view text = trace.texts[record.value];
    return text.substr(text.size() - std::min(text.size(), most_bytes));
  };

  const auto end = std::ranges::upper_bound(steps, scene.replay.step());
  auto first = end;
  for (std::size_t bytes = 0;
       first != steps.begin() && bytes < most_bytes && end - first < std::ptrdiff_t{most_lines};) {
    bytes += text_of(*--first).size();
  }

  std::vector<OutputLine> lines;
  bool line_open = false;
  for (; first != end; ++first) {
    if (trace.records[*first].kind != Step::output) {
      lines.push_back({.text = outside_text(trace, trace.records[*first]),
                       .step = *first,
                       .from_outside = true});
      line_open = false;
    }
    for (const char letter : text_of(*first)) {
      if (!line_open) lines.push_back({.error = trace.records[*first].index == 2});
      lines.back().step = *first;
      line_open = letter != '\n';
      if (letter == '\t') lines.back().text += "  ";
      if (static_cast<unsigned char>(letter) >= ' ') lines.back().text += letter;
    }
  }
  return lines;
}

void draw_output(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  Rect inside =
      panel_card(canvas, box, {"Program output", "", output_panel.help, scene.lit(Topic::output)});
  const std::vector<OutputLine> lines = last_lines(scene);
  if (lines.empty()) return empty_note(canvas, inside, "Nothing has been printed yet.");

  // Whole lines only, so that scrolling to the last does not cut the first in half.
  inside.height = std::max(std::floor((inside.height + 3) / 20), 1.0F) * 20;
  ScrollArea area("output", inside.inset(-6, 0));
  area.rest = area.rest.inset(6, 0);
  Rect row;
  for (const OutputLine& line : lines) {
    const Face face = line.from_outside ? Face::small : Face::mono_small;
    const auto pieces = canvas.wrap(line.text, face, area.rest.width);
    row = area.rest.cut_top(20 * static_cast<float>(std::max<std::size_t>(pieces.size(), 1)));
    if (!Canvas::visible(row)) continue;
    if (line.step == scene.replay.step()) canvas.fill(row.inset(-4, 0), theme.accent_wash, 4);
    if (line.error) canvas.fill({row.x - 6, row.y, 3, row.height}, theme.bad);
    if (Canvas::clicked(row)) scene.requests.go_to = line.step;
    Rect rest = row;
    for (const std::string_view piece : pieces) {
      canvas.label(rest.cut_top(20), piece, face,
                   line.error          ? theme.bad
                   : line.from_outside ? theme.primary
                                       : theme.text,
                   line.from_outside ? Align::right : Align::left);
    }
  }
  if (scene.just_moved) area.reveal({row.x, row.bottom() - 20, row.width, 20});
}

Point output_wants(const Scene& scene) {
  const std::vector<std::uint32_t>& steps = scene.replay.history().output;
  const auto lines = std::ranges::upper_bound(steps, scene.replay.step()) - steps.begin();
  return {340, 42 + 20 * std::clamp(static_cast<float>(lines), 2.0F, 8.0F)};
}

}  // namespace

const PanelDescription output_panel{
    .title = "Output",
    .help =
        "What the program has written to stdout and stderr, each line from the step that printed "
        "it. Lines on stderr are marked with a bar. On the right is what happened outside: "
        "signals, input and clients. Click a line to go to its step.",
    .draw = draw_output,
    .size_alone = Point{520, 320},
    .topic = Topic::output,
    .slide_width = 1,
    .wants = output_wants,
};

}  // namespace loopscope
