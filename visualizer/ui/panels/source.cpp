#include "ui/panels/source.h"

#include <fmt/format.h>

#include <cmath>
#include "ui/panels/panels.h"

namespace loopscope {
namespace {

constexpr float line_pitch = 21;
constexpr float marker_room = 16;

}  // namespace

std::string short_file_name(const SourceFile& file) {
  const std::size_t slash = file.in_program ? file.name.rfind('/') : file.name.find('/');
  return slash == std::string::npos ? file.name : file.name.substr(slash + 1);
}

const std::vector<CodeLine>& SourceView::lines_of(const Trace& trace, FileId file) {
  auto found = lines_.find(file);
  if (found == lines_.end()) found = lines_.emplace(file, code_lines(trace.file(file).text)).first;
  return found->second;
}

void SourceView::draw(Scene& scene, Rect box, SourceLine line, bool running) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const std::vector<CodeLine>& lines = lines_of(scene.trace(), line.file);
  const std::string& notice = scene.trace().file(line.file).notice;
  if (lines.empty()) {
    return empty_note(canvas, box.inset(padding),
                      notice.empty() ? "The source of this step is not known." : notice);
  }
  if (!notice.empty())
    box.cut_top(canvas.paragraph(box.inset(padding, 0), notice, Face::small, theme.muted) + gap);

  const float numbers = marker_room + canvas.width(std::to_string(lines.size()), Face::mono_small);
  // The engine's lines are this long at most.
  const bool roomy = box.width - numbers - 24 >= canvas.width(std::string(68, 'm'), Face::mono);
  const Face face = roomy ? Face::mono : Face::mono_small;

  const LineRange lit_range{line.line, line.line + line.more_lines};
  ScrollArea area("source", box, true);
  const Rect all = area.rest.cut_top(line_pitch * static_cast<float>(lines.size()) + 4);
  const auto row_at = [&](int number) {
    return Rect{all.x, all.y + 2 + line_pitch * static_cast<float>(number - 1), all.width,
                line_pitch};
  };
  for (int number = 1 + static_cast<int>(std::max(box.y - all.y - 2, 0.0F) / line_pitch);
       number <= std::ssize(lines) && row_at(number).y < box.bottom(); ++number) {
    Rect row = row_at(number);
    if (lit_range.contains(number))
      canvas.fill({box.x, row.y, box.width, row.height}, theme.accent_wash);
    if (number == lit_range.first) {
      const Point tip{row.x + 14, row.centre().y};
      canvas.triangle(tip, tip + Point{-9, 5}, tip + Point{-9, -5},
                      running ? theme.accent : theme.muted);
    }
    const Rect margin = row.cut_left(numbers, gap);
    if (runs_to_lines && Canvas::hovered(margin)) {
      canvas.fill(margin.inset(-3, 0), theme.primary_wash, 4);
      hint(canvas, margin, "Run to this line. With Shift, backwards");
      if (Canvas::clicked(margin)) scene.requests.run_to = SourceLine{line.file, number};
    }
    canvas.label(margin, std::to_string(number), Face::mono_small,
                 lit_range.contains(number) ? theme.text : theme.faint, Align::right);
    const float drawn = draw_code(canvas, {row.x, row.centre().y - Fonts::height(face) / 2},
                                  lines[number - 1], face);
    area.content_width = std::max(area.content_width, row.x - all.x + drawn);
  }

  // The comment that explains a line is above it, so the line is kept low. Before the program has a
  // line, its end is shown, where main usually is.
  const Rect lit = row_at(line.line > 0 ? line.line : static_cast<int>(lines.size()));
  const bool comfortable = line.file == scrolled_to_.file && lit.y > box.y + box.height * 0.3F &&
                           lit.bottom() < box.bottom() - 2 * line_pitch;
  // A new file's length is only known to the scroll area a frame later.
  if ((line != scrolled_to_ || box != scrolled_in_) && !comfortable) frames_to_scroll_ = 2;
  if (frames_to_scroll_ > 0) {
    --frames_to_scroll_;
    area.scroll_to(lit.y - all.y - line_pitch * std::floor(box.height * 0.62F / line_pitch));
  }
  scrolled_to_ = line;
  scrolled_in_ = box;
}

bool SourceView::draw_strip(Scene& scene, Rect row, SourceLine line) {
  Canvas& canvas = scene.canvas;
  const std::vector<CodeLine>& lines = lines_of(scene.trace(), line.file);
  if (line.line < 1 || line.line > std::ssize(lines)) return false;
  canvas.fill(row, Canvas::hovered(row) ? scene.theme().hover : scene.theme().well, 4);
  const bool clicked = Canvas::clicked(row);

  row = row.inset(6, 0);
  const std::string where =
      fmt::format("{}:{}", short_file_name(scene.trace().file(line.file)), line.line);
  canvas.label(row.cut_left(std::min(canvas.width(where, Face::small), row.width / 2), 10), where,
               Face::small, scene.theme().primary);
  std::string_view text = lines[line.line - 1].text;
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  canvas.label(row, text, Face::mono_small, scene.theme().text);
  return clicked;
}

const Record& record_with_a_line(const Scene& scene) {
  const std::vector<Record>& records = scene.trace().records;
  const auto is_outside = [](Step kind) {
    return kind != Step::output && meaning_of(kind).topic == Topic::output;
  };
  StepIndex step = scene.replay.step();
  while (step > 0 && is_outside(records[step].kind)) --step;
  return records[step];
}

std::optional<PlaceId> draw_call_stack(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  ScrollArea area("stack", box);
  Rect row = area.rest.cut_top(20);
  const std::string title =
      scene.state().threads.size() > 1
          ? "Thread " + std::to_string(index_of(record_with_a_line(scene).thread))
          : "Call stack";
  canvas.label(row.cut_left(canvas.width(title, Face::small_bold), 10), title, Face::small_bold,
               theme.muted);

  std::optional<PlaceId> clicked;
  const std::vector<PlaceId> frames = call_stack(scene.trace(), record_with_a_line(scene));
  if (frames.empty()) canvas.label(row, "outside the program's code", Face::small, theme.muted);
  for (const PlaceId& id : frames) {
    const Place& frame = scene.trace().place(id);
    const float wide = std::min(canvas.width(frame.function, Face::mono_small), box.width - 30);
    const bool is_first = &id == &frames.front();
    const std::string_view link = !frame.after_gap ? "›" : is_first ? "… ›" : "› … ›";
    const float link_width = canvas.width(link, Face::small) + 11;
    if (wide + link_width > row.width) row = area.rest.cut_top(20);
    if (!is_first || frame.after_gap) {
      const Rect between = row.cut_left(link_width);
      canvas.label(between, link, Face::small, theme.muted, Align::centre);
      if (frame.after_gap) hint(canvas, between, "Any functions here were not recorded");
    }
    const Rect name = row.cut_left(wide);
    const Colour ink = &id == &frames.back() ? theme.accent
                       : frame.in_program    ? theme.primary
                                             : theme.text;
    canvas.label(name, frame.function, Face::mono_small, ink);
    if (frame.file != FileId::none && Canvas::clicked(name)) clicked = id;
  }
  if (scene.just_moved) area.reveal(row);
  return clicked;
}

const PanelDescription source_panel{
    .title = "Source",
    .draw = nullptr,
    .size_alone = Point{640, 480},
    .slide_width = 1.86F,
};

const PanelDescription stack_panel{
    .title = "Call stack",
    .draw =
        [](Scene& scene, Rect box) {
          card(scene.canvas, box);
          draw_call_stack(scene, box.inset(padding));
        },
    .size_alone = Point{600, 110},
    .slide_width = 0,
};

}  // namespace loopscope
