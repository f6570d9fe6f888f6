#include "desktop/print/step_html.h"

#include <fmt/format.h>

#include "desktop/files/png.h"
#include "desktop/print/html.h"
#include "desktop/window/picture.h"
#include "trace/words.h"
#include "ui/panels/source.h"

namespace loopscope {
namespace {

constexpr float print_density = 2;
constexpr float millimetres_a_pixel = 0.1875F;  // the widest figure fills the line

std::string numbered_html(const CodeLine& line, int number, bool lit) {
  return fmt::format(R"(<div{}><span class="number">{}{}</span>{}</div>)",
                     lit ? R"( class="lit")" : "", lit ? "▸" : "", number, coloured_html(line));
}

std::string source_html(const SourceFile& file, std::string_view rows) {
  return fmt::format("<div class=\"code\"><div class=\"file\">{}</div><pre>{}</pre></div>\n",
                     escaped(short_file_name(file)), rows);
}

}  // namespace

std::string figure_image_html(Surface& surface, Figure& figure, const Replay& replay) {
  draw_to_measure(surface, figure, print_density);
  if (figure.size == Point{}) return "";
  const Point size = figure.size;
  const PixelSize pixels{static_cast<int>(size.x * print_density),
                         static_cast<int>(size.y * print_density)};
  return image_html("image/png", png_bytes(take_picture(surface, figure, pixels, size)),
                    fmt::format("The picture of step {}", replay.step()),
                    fmt::format("width:{:.1f}mm", size.x * millimetres_a_pixel));
}

std::string sentence_html(const Replay& replay) {
  const Moment moment = replay.moment();
  return fmt::format("<p class=\"sentence\"><strong>Step {}, at {}.</strong> {}</p>\n",
                     replay.step(), time_text(replay.state().time), escaped(sentence(moment)));
}

std::string excerpt_html(const Trace& trace, SourceLine line, int lines_before) {
  const SourceFile& file = trace.file(line.file);
  const std::vector<CodeLine> lines = code_lines(file.text);
  const auto count = static_cast<int>(lines.size());
  if (line.line < 1 || line.line > count) return "";
  const std::vector<bool> hidden =
      file.in_program ? std::vector<bool>(count) : trace_lines_in(lines);
  const int last_lit = std::min(line.line + line.more_lines, count);

  // It stays in the function, whose end is the nearest line that begins with a brace.
  const auto reach = [&](int from, int direction, int wanted) {
    for (int next = from + direction; wanted > 0 && next >= 1 && next <= count; next += direction) {
      const std::string& text = lines[next - 1].text;
      if (lines[std::min(next, next - direction) - 1].text.starts_with('}')) break;
      if (hidden[next - 1] || text.empty()) continue;
      from = next;
      --wanted;
    }
    return from;
  };
  const int last = reach(last_lit, 1, lines_before / 2);
  std::string rows;
  for (int number = reach(line.line, -1, lines_before); number <= last; ++number) {
    const bool lit = number >= line.line && number <= last_lit;
    if (lit || !hidden[number - 1]) rows += numbered_html(lines[number - 1], number, lit);
  }
  return source_html(file, rows);
}

std::string stack_html(const Trace& trace, const std::vector<PlaceId>& frames) {
  std::string names;
  for (const PlaceId frame : frames) {
    const std::string& function = trace.place(frame).function;
    names += (names.empty() ? "" : " › ") + (function.empty() ? "?" : function);
  }
  return names.empty() ? "" : fmt::format("<p class=\"note\">Call stack: {}</p>\n", escaped(names));
}

std::string listing_html(const SourceFile& file) {
  std::string rows;
  int number = 0;
  for (const CodeLine& line : code_lines(file.text)) rows += numbered_html(line, ++number, false);
  return source_html(file, rows);
}

}  // namespace loopscope
