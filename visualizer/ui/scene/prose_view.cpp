#include "ui/scene/prose_view.h"

#include <algorithm>

#include "course/queries/cue.h"
#include "course/text/flow_chart.h"
#include "ui/kit/line_breaks.h"
#include "ui/kit/syntax.h"
#include "ui/scene/chip.h"
#include "ui/scene/image_view.h"

namespace loopscope {
namespace {

constexpr float indent = 20;
constexpr float code_margin = 3;
constexpr float cell_margin = 4;

// Part of a span, on one line.
struct Piece {
  const Span* span;
  std::string_view text;
};

// Draws spans of several styles as one text.
class Paragraph {
 public:
  Paragraph(ProsePen& pen, const Block& block, Face face, Colour colour)
      : pen_(pen), canvas_(pen.canvas), spans_(block.spans), face_(face), colour_(colour) {
    for (const Span& span : spans_) text_ += span.text;
  }

  void write(Rect& rest) {
    const auto fits = [&](std::string_view text) { return fitting(text, rest.width); };
    for (const std::string_view line : break_into_lines(text_, fits)) {
      Rect row = rest.cut_top(Canvas::line_height(face_));
      if (pen_.measuring) continue;
      for (const Piece& piece : pieces_of(line))
        draw(row.cut_left(width(*piece.span, piece.text)), piece);
    }
  }

  [[nodiscard]] float unbroken_width() const {
    float total = 0;
    for (const Span& span : spans_) total += width(span, span.text);
    return total;
  }

 private:
  [[nodiscard]] Face face_of(const Span& span) const {
    if (span.code) return event_in(span) == EventId::none ? Face::mono_small : Face::small_bold;
    if (!span.strong && !span.emphasis) return face_;
    return face_ == Face::small || face_ == Face::small_bold ? Face::small_bold : Face::bold;
  }

  [[nodiscard]] EventId event_in(const Span& span) const {
    if (!span.code || span.link || !pen_.scene) return EventId::none;
    const EventId id = event_named(pen_.scene->trace(), span.text);
    if (pen_.scene->name(id) != span.text) return EventId::none;
    // The first of that name may be gone, and the step be about its successor.
    const EventId subject = pen_.scene->record().event();
    const bool succeeded = pen_.scene->event(id).life != Life::alive && subject > id &&
                           pen_.scene->name(subject).starts_with(span.text + " (");
    return succeeded ? subject : id;
  }

  [[nodiscard]] float width(const Span& span, std::string_view text) const {
    return canvas_.width(text, face_of(span)) + (span.code ? 2 * code_margin : 0);
  }

  // Cuts a part of `text_` at each change of style.
  [[nodiscard]] std::vector<Piece> pieces_of(std::string_view part) const {
    std::vector<Piece> pieces;
    const char* span_end = text_.data();
    for (const Span& span : spans_) {
      span_end += span.text.size();
      if (part.empty() || span_end <= part.data()) continue;
      pieces.push_back({&span, part.substr(0, span_end - part.data())});
      part.remove_prefix(pieces.back().text.size());
    }
    return pieces;
  }

  [[nodiscard]] std::string_view fitting(std::string_view part, float room) const {
    std::size_t length = 0;
    for (const auto& [span, text] : pieces_of(part)) {
      const std::string_view start = canvas_.fitting(text, face_of(*span), room - width(*span, ""));
      room -= width(*span, start);
      if (room >= -1 || length == 0) length += start.size();
      if (room < -1 || start.size() < text.size()) break;
    }
    return part.substr(0, length);
  }

  void draw(Rect box, const Piece& piece) {
    const Theme& theme = canvas_.theme;
    const Span& span = *piece.span;
    Colour ink = span.link ? theme.primary : colour_;
    if (const EventId event = event_in(span); event != EventId::none) {
      canvas_.fill(box.inset(0, 1.5F), event_colour(*pen_.scene, event), 4);
      ink = theme.on_event;
      if (Canvas::clicked(box)) pen_.event = event;
    } else if (span.code) {
      canvas_.fill(box.inset(0, 1.5F), with_alpha(theme.muted, 0.13F), 4);
    }
    canvas_.label(box.inset(span.code ? code_margin : 0, 0), piece.text, face_of(span), ink);
    if (!span.link) return;
    canvas_.line({box.x, box.bottom() - 3}, {box.right() - 1, box.bottom() - 3},
                 with_alpha(theme.primary, Canvas::hovered(box) ? 1 : 0.4F));
    if (Canvas::clicked(box)) pen_.link = span.link;
  }

  ProsePen& pen_;
  Canvas& canvas_;
  std::span<const Span> spans_;
  Face face_;
  Colour colour_;
  std::string text_;  // of all the spans
};

// The panel is narrow, so a long line goes on below, indented.
void write_code_line(ProsePen& pen, Rect& rest, const CodeLine& line, bool coloured) {
  constexpr Face face = Face::mono_small;
  CodeLine part = line;
  float hang = 0;
  for (std::string_view text = line.text; hang == 0 || !text.empty(); hang = indent) {
    const std::vector<std::string_view> fits = pen.canvas.wrap(text, face, rest.width - hang);
    part.text = fits.empty() ? "" : fits.front();
    text = trimmed(text.substr(part.text.size()));
    const Point at = rest.cut_top(Canvas::line_height(face)).top_left() + Point{hang, 2};
    if (pen.measuring) continue;
    if (coloured) {
      draw_code(pen.canvas, at, part, face);
    } else {
      pen.canvas.text(at, part.text, face, pen.canvas.theme.text);
    }
  }
}

// The sign has a margin of its own, so that colour is not the only cue.
void write_changed_line(ProsePen& pen, Rect& rest, const CodeLine& line) {
  const Theme& theme = pen.canvas.theme;
  const std::string sign = line.text.substr(0, line.text.find_first_of("+- ") == 0 ? 1 : 0);
  const CodeLine code{.text = line.text.substr(sign.size())};
  Rect column = rest;
  column.cut_left(12);
  Rect measured = column;
  ProsePen measurer = pen;
  measurer.measuring = true;
  write_code_line(measurer, measured, code, true);
  const Rect rows = rest.cut_top(measured.y - column.y);
  if (pen.measuring) return;
  if (sign == "+" || sign == "-") {
    pen.canvas.fill(rows.inset(-4, 0), sign == "+" ? theme.good_wash : theme.bad_wash);
    pen.canvas.text({rows.x, rows.y + 2}, sign, Face::mono_small,
                    sign == "+" ? theme.good : theme.bad);
  }
  write_code_line(pen, column, code, true);
}

void write_code(ProsePen& pen, Rect& rest, const Block& block) {
  const Theme& theme = pen.canvas.theme;
  const std::vector<CodeLine> lines = code_lines(block.text());
  pen.boxed(rest, {gap, 5}, theme.well, theme.border, [&](Rect& inside) {
    if (!block.file.empty() && !same_ignoring_case(block.file, "sketch")) {
      pen.write(inside, block.file, Face::small, theme.muted);
    }
    for (const CodeLine& line : lines) {
      if (&line == &lines.back() && line.text.empty()) break;
      if (same_ignoring_case(block.language, "diff")) {
        write_changed_line(pen, inside, line);
      } else {
        write_code_line(pen, inside, line, block.language.starts_with('c'));
      }
    }
  });
}

// The box that the latest of the last few steps belongs to.
const FlowBox* box_reached(const Scene& scene, const std::vector<FlowBox>& boxes) {
  constexpr StepIndex reach = 12;
  const StepIndex now = scene.replay.step();
  for (StepIndex back = 0; back <= std::min(now, reach); ++back) {
    const Step kind = scene.trace().records[now - back].kind;
    for (const FlowBox& box : boxes) {
      if (std::find(box.kinds.begin(), box.kinds.end(), kind) != box.kinds.end()) return &box;
    }
  }
  return nullptr;
}

void write_flow_chart(ProsePen& pen, Rect& rest, const Block& block) {
  const Theme& theme = pen.canvas.theme;
  const std::vector<FlowBox> boxes = flow_boxes(block);
  const FlowBox* const reached = pen.scene ? box_reached(*pen.scene, boxes) : nullptr;
  for (const FlowBox& box : boxes) {
    if (&box != boxes.data()) {
      const Rect between = rest.cut_top(11);
      if (!pen.measuring)
        pen.canvas.arrow(between.top_middle(), between.bottom_middle(), theme.muted);
    }
    const bool lit = &box == reached;
    const Block words{.spans = {{.text = box.heading, .strong = true}, {.text = " " + box.note}}};
    pen.boxed(rest, {gap, 2}, lit ? theme.accent_wash : theme.well,
              lit ? theme.accent : theme.border,
              [&](Rect& inside) { Paragraph(pen, words, Face::small, theme.text).write(inside); });
  }
}

// In place of an image that cannot be shown.
void write_description(ProsePen& pen, Rect& rest, const Block& block) {
  const Theme& theme = pen.canvas.theme;
  pen.boxed(rest, {gap, 5}, theme.well, theme.border, [&](Rect& inside) {
    pen.write(inside, "Image: " + block.text(), Face::small, theme.muted);
  });
}

Block cell_of(const Block& row, std::size_t column) {
  const auto start = [&](std::size_t at) {
    return row.spans.begin() +
           static_cast<std::ptrdiff_t>(at < row.cells.size() ? row.cells[at] : row.spans.size());
  };
  return {.spans = {start(column), start(column + 1)}};
}

// Columns that need less than an even share of the width leave the rest to the others.
std::vector<float> column_widths(ProsePen& pen, std::span<const Block> rows, float room) {
  std::vector<std::pair<float, std::size_t>> needs;
  for (std::size_t column = 0; column < rows[0].cells.size(); ++column) {
    float need = 0;
    for (const Block& row : rows) {
      const Block cell = cell_of(row, column);
      need = std::max(need, Paragraph(pen, cell, Face::small_bold, 0).unbroken_width());
    }
    needs.emplace_back(need + 2 * cell_margin + 2, column);
  }
  std::sort(needs.begin(), needs.end());
  std::vector<float> widths(needs.size());
  for (std::size_t done = 0; done < needs.size(); ++done) {
    const float share = room / static_cast<float>(needs.size() - done);
    const float wide = done + 1 == needs.size() ? room : std::min(needs[done].first, share);
    room -= widths[needs[done].second] = wide;
  }
  return widths;
}

// `blocks` begin with the table's heading.
void write_table(ProsePen& pen, Rect& rest, std::span<const Block> blocks, Colour colour) {
  const auto end = std::find_if(blocks.begin() + 1, blocks.end(), [](const Block& block) {
    return block.kind != Block::Kind::table_row || block.begins_table;
  });
  const std::span<const Block> rows = blocks.first(static_cast<std::size_t>(end - blocks.begin()));
  const std::vector<float> widths = column_widths(pen, rows, rest.width);
  for (const Block& row : rows) {
    Rect cells = rest;
    float bottom = rest.y + Canvas::line_height(Face::small);
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const Block cell = cell_of(row, column);
      Rect room = cells.cut_left(widths[column]).inset(cell_margin, 2);
      Paragraph(pen, cell, row.begins_table ? Face::small_bold : Face::small, colour).write(room);
      bottom = std::max(bottom, room.y);
    }
    rest.cut_top(bottom - rest.y + 3);
    if (pen.measuring) continue;
    pen.canvas.line({rest.x, rest.y - 1}, {rest.right(), rest.y - 1},
                    row.begins_table ? pen.canvas.theme.muted : pen.canvas.theme.border);
  }
}

}  // namespace

void ProsePen::write(Rect& rest, const Prose& prose, Face face, Colour colour) {
  for (const Block& block : prose) {
    if (block.kind == Block::Kind::table_row && !block.begins_table) continue;
    if (&block != prose.data()) rest.cut_top(block.depth > 0 ? 5 : 10);
    Rect column = rest;
    const Rect bar = column.cut_left(block.aside ? 3 : 0, block.aside ? gap : 0);
    column.cut_left(indent * static_cast<float>(block.depth));
    if (!block.marker.empty() && !measuring) {
      const Rect marker{column.x - 2 * indent, column.y, 2 * indent - 5, Canvas::line_height(face)};
      canvas.label(marker, block.marker, face, canvas.theme.muted, Align::right);
    }
    if (is_flow_chart(block)) {
      write_flow_chart(*this, column, block);
    } else if (block.image) {
      if (!write_image(*this, column, block)) write_description(*this, column, block);
    } else if (block.kind == Block::Kind::code) {
      write_code(*this, column, block);
    } else if (block.begins_table) {
      write_table(*this, column, std::span(prose).subspan(&block - prose.data()), colour);
    } else {
      Paragraph(*this, block, block.kind == Block::Kind::heading ? Face::bold : face, colour)
          .write(column);
    }
    const Rect written = rest.cut_top(column.y - rest.y);
    if (block.aside && !measuring) {
      canvas.fill({bar.x, written.y, bar.width, written.height}, canvas.theme.border);
    }
  }
}

void ProsePen::write(Rect& rest, std::string_view text, Face face, Colour colour) {
  Paragraph(*this, {.spans = {{.text = std::string(text)}}}, face, colour).write(rest);
}

}  // namespace loopscope
