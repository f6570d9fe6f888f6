#include "ui/panels/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/panels/panels.h"

namespace loopscope {
namespace {

constexpr float line_pitch = 21;
constexpr float large_line_pitch = 25;
constexpr float marker_room = 16;

}  // namespace

std::string short_file_name(const SourceFile& file) {
  const std::size_t slash = file.in_program ? file.name.rfind('/') : file.name.find('/');
  return slash == std::string::npos ? file.name : file.name.substr(slash + 1);
}

const SourceView::File& SourceView::file_of(const Trace& trace, FileId file) {
  const auto [entry, is_new] = files_.try_emplace(file);
  File& read = entry->second;
  if (!is_new) return read;
  const SourceFile& source = trace.file(file);
  read.lines = code_lines(source.text);
  if (source.in_program) return read;
  read.trace_lines = trace_lines_in(read.lines);
  for (const Definition& definition : outline_of(source.text)) {
    if (auto place = upstream_place(trace.engine, definition.form, definition.name))
      read.upstream.emplace(definition.line, std::move(*place));
  }
  return read;
}

void draw_upstream_link(Scene& scene, Rect& row, const UpstreamPlace& place) {
  Canvas& canvas = scene.canvas;
  const Rect box = row.cut_right(canvas.width(place.label, Face::small), gap);
  canvas.label(box, place.label, Face::small, scene.theme().primary);
  const float foot = box.centre().y + Fonts::height(Face::small) / 2;
  canvas.line({box.x, foot}, {box.right(), foot}, with_alpha(scene.theme().primary, 0.4F));
  hint(canvas, box, "Where this is in libevent itself");
  if (Canvas::clicked(box)) scene.requests.address = place.address;
}

void SourceView::draw_row(Scene& scene, Rect row, const SourceRow& text, float numbers, bool lit) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const Rect margin = row.cut_left(numbers, gap);
  const float drawn = draw_code(canvas, {row.x, row.centre().y - Fonts::height(layout_.face) / 2},
                                text.code, layout_.face);
  if (text.continues) return;
  if (runs_to_lines && Canvas::hovered(margin)) {
    canvas.fill(margin.inset(-3, 0), theme.primary_wash, 4);
    hint(canvas, margin, "Run to this line. With Shift, backwards");
    if (Canvas::clicked(margin)) scene.requests.run_to = SourceLine{layout_.file, text.number};
  }
  canvas.label(margin, std::to_string(text.number), Face::mono_small,
               lit ? theme.text : theme.faint, Align::right);

  const std::map<int, UpstreamPlace>& upstream = files_[layout_.file].upstream;
  const auto place = upstream.find(text.number);
  if (place == upstream.end() || large) return;
  row.cut_left(drawn + gap);
  row.cut_right(4);
  if (canvas.width(place->second.label, Face::small) <= row.width)
    draw_upstream_link(scene, row, place->second);
}

void SourceView::draw(Scene& scene, Rect box, SourceLine line, bool running) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const File& file = file_of(scene.trace(), line.file);
  const std::string& notice = scene.trace().file(line.file).notice;
  if (file.lines.empty()) {
    return empty_note(canvas, box.inset(padding),
                      notice.empty() ? "The source of this step is not known." : notice);
  }
  if (!notice.empty())
    box.cut_top(canvas.paragraph(box.inset(padding, 0), notice, Face::small, theme.muted) + gap);

  const float numbers =
      marker_room + canvas.width(std::to_string(file.lines.size()), Face::mono_small);
  const float room = box.width - numbers - 22;
  // The engine's lines are this long at most.
  const bool roomy = room >= canvas.width(std::string(68, 'm'), Face::mono);
  // An older trace may light a trace point itself.
  const bool lit_is_trace_line =
      line.line > 0 && line.line <= std::ssize(file.trace_lines) && file.trace_lines[line.line - 1];
  const Face face = large ? Face::mono_large : roomy ? Face::mono : Face::mono_small;
  const Layout layout{line.file, face, room, shows_trace_lines || lit_is_trace_line};
  const bool rearranged = std::exchange(layout_, layout) != layout;
  if (rearranged) {
    rows_ =
        source_rows(canvas, file.lines,
                    layout.with_trace_lines ? std::vector<bool>{} : file.trace_lines, face, room);
  }

  const float pitch = large ? large_line_pitch : line_pitch;
  const LineRange lit_range{line.line, line.line + line.more_lines};
  // Whole rows only, so that none is cut in half.
  box.height = pitch * std::max(std::floor(box.height / pitch), 1.0F);
  ScrollArea area("source", box);
  const Rect all = area.rest.cut_top(pitch * static_cast<float>(rows_.size()));
  const auto row_at = [&](std::ptrdiff_t at) {
    return Rect{all.x, all.y + pitch * static_cast<float>(at), all.width, pitch};
  };
  for (auto at = static_cast<std::ptrdiff_t>(std::max(box.y - all.y, 0.0F) / pitch);
       at < std::ssize(rows_) && row_at(at).y < box.bottom(); ++at) {
    const Rect row = row_at(at);
    const SourceRow& text = rows_[at];
    const bool lit = lit_range.contains(text.number);
    if (lit) canvas.fill({box.x, row.y, box.width, row.height}, theme.accent_wash);
    if (text.number == lit_range.first && !text.continues) {
      const Point tip{row.x + 14, row.centre().y};
      canvas.triangle(tip, tip + Point{-9, 5}, tip + Point{-9, -5},
                      running ? theme.accent : theme.muted);
    }
    draw_row(scene, row, text, numbers, lit);
  }

  // The comment that explains a line is above it, so the line is kept low. Before the program has a
  // line, its end is shown, where main usually is.
  const auto first_lit = std::partition_point(
      rows_.begin(), rows_.end(),
      [&](const SourceRow& row) { return line.line < 1 || row.number < line.line; });
  const Rect lit = row_at(first_lit - rows_.begin());
  const bool comfortable =
      !rearranged && lit.y > box.y + box.height * 0.3F && lit.bottom() < box.bottom() - 2 * pitch;
  // A new file's length is only known to the scroll area a frame later.
  if ((rearranged || line != scrolled_to_ || box != scrolled_in_) && !comfortable)
    frames_to_scroll_ = 2;
  if (frames_to_scroll_ > 0) {
    --frames_to_scroll_;
    area.scroll_to(lit.y - all.y - pitch * std::floor(box.height * 0.62F / pitch));
  }
  scrolled_to_ = line;
  scrolled_in_ = box;
}

bool SourceView::draw_strip(Scene& scene, Rect row, SourceLine line) {
  Canvas& canvas = scene.canvas;
  const std::vector<CodeLine>& lines = file_of(scene.trace(), line.file).lines;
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

const PanelDescription source_panel{
    .title = "Source",
    .draw = nullptr,
    .size_alone = Point{640, 480},
    .slide_width = 1.86F,
};

}  // namespace loopscope
