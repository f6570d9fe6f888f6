#include "ui/scene/prose_view.h"

#include "course/queries/cue.h"
#include "ui/kit/imgui_versions.h"
#include "ui/kit/syntax.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float indent = 20;
constexpr float code_margin = 3;

// Part of a span, on one line.
struct Piece {
  const Span* span;
  std::string_view text;
  bool may_begin_line = false;
};

bool is_chinese(char32_t letter) {
  return letter >= 0x2e80;
}

bool may_break_between(char32_t before, char32_t after) {
  constexpr std::u32string_view closing = U" ，。、；：？！）》」』”’,.;:?!)";
  constexpr std::u32string_view opening = U"（《「『“‘(";
  if (closing.find(after) != closing.npos || opening.find(before) != opening.npos) return false;
  return before == ' ' || is_chinese(before) || is_chinese(after);
}

// A number stays with its unit, as in "5 s".
bool is_at_unit(std::string_view text, std::size_t at) {
  if (at < 2 || text[at - 2] < '0' || text[at - 2] > '9') return false;
  const std::string_view word = text.substr(at, text.find_first_of(" ,.:;?!)", at) - at);
  return word == "s" || word == "ms";
}

// Cuts at each change of style and each place where a line may break.
std::vector<Piece> pieces_of(const Block& block) {
  std::vector<Piece> pieces;
  char32_t before = 0;
  std::size_t piece_start = 0;
  for (const Span& span : block.spans) {
    for (std::string_view rest = span.text; !rest.empty();) {
      const std::size_t start = span.text.size() - rest.size();
      const char32_t letter = take_letter(rest);
      const bool may_break =
          may_break_between(std::exchange(before, letter), letter) && !is_at_unit(span.text, start);
      if (may_break || start == 0) {
        pieces.push_back({.span = &span, .may_begin_line = may_break});
        piece_start = start;
      }
      pieces.back().text = std::string_view(span.text).substr(
          piece_start, span.text.size() - rest.size() - piece_start);
    }
  }
  return pieces;
}

// Fills lines with pieces, and draws each once it is full.
class Paragraph {
 public:
  Paragraph(ProsePen& pen, Rect& rest, Face face, Colour colour)
      : pen_(pen), canvas_(pen.canvas), rest_(rest), face_(face), colour_(colour) {}

  void write(const Block& block) {
    const std::vector<Piece> pieces = pieces_of(block);
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
      if (piece->text == "\n") {
        end_line();
        continue;
      }
      if (piece->may_begin_line && used() + word_width({piece, pieces.end()}) > rest_.width) {
        end_line();
      }
      add(*piece);
    }
    end_line();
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
    return pen_.scene->name(id) == span.text ? id : EventId::none;
  }

  [[nodiscard]] float width(const Span& span, std::string_view text) const {
    return canvas_.width(text, face_of(span)) + (span.code ? 2 * code_margin : 0);
  }

  [[nodiscard]] float used() const {
    float total = 0;
    for (const Piece& piece : line_) total += width(*piece.span, piece.text);
    return total;
  }

  // Up to the next place where a line may break.
  [[nodiscard]] float word_width(std::span<const Piece> pieces) const {
    float total = 0;
    for (const Piece& piece : pieces) {
      if (piece.may_begin_line && &piece != pieces.data()) break;
      total += width(*piece.span, trimmed(piece.text));
    }
    return total;
  }

  void add(Piece piece) {
    // A word longer than a whole line is cut wherever it must be.
    while (width(*piece.span, trimmed(piece.text)) > rest_.width && !piece.text.empty()) {
      end_line();
      const std::string_view part =
          canvas_.fitting(piece.text, face_of(*piece.span), rest_.width - 2 * code_margin);
      line_.push_back({piece.span, part});
      piece.text.remove_prefix(part.size());
      end_line();
    }
    if (line_.empty() || line_.back().span != piece.span) return line_.push_back(piece);
    line_.back().text = {line_.back().text.data(), line_.back().text.size() + piece.text.size()};
  }

  void end_line() {
    if (line_.empty()) return;
    Rect row = rest_.cut_top(Canvas::line_height(face_));
    for (const Piece& piece : std::exchange(line_, {})) {
      if (!pen_.measuring) draw(row.cut_left(width(*piece.span, piece.text)), piece);
    }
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
  Rect& rest_;
  Face face_;
  Colour colour_;
  std::vector<Piece> line_;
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

void write_code(ProsePen& pen, Rect& rest, const Block& block) {
  const Theme& theme = pen.canvas.theme;
  const std::vector<CodeLine> lines = code_lines(block.text());
  pen.boxed(rest, {gap, 5}, theme.well, theme.border, [&](Rect& inside) {
    if (!block.file.empty() && !same_ignoring_case(block.file, "sketch")) {
      pen.write(inside, block.file, Face::small, theme.muted);
    }
    for (const CodeLine& line : lines) {
      if (&line == &lines.back() && line.text.empty()) break;
      write_code_line(pen, inside, line, block.language.starts_with('c'));
    }
  });
}

}  // namespace

void ProsePen::write(Rect& rest, const Prose& prose, Face face, Colour colour) {
  for (const Block& block : prose) {
    if (&block != prose.data()) rest.cut_top(block.depth > 0 ? 5 : 10);
    Rect column = rest;
    const Rect bar = column.cut_left(block.aside ? 3 : 0, block.aside ? gap : 0);
    column.cut_left(indent * static_cast<float>(block.depth));
    if (!block.marker.empty() && !measuring) {
      const Rect marker{column.x - 2 * indent, column.y, 2 * indent - 5, Canvas::line_height(face)};
      canvas.label(marker, block.marker, face, canvas.theme.muted, Align::right);
    }
    if (block.kind == Block::Kind::code) {
      write_code(*this, column, block);
    } else {
      Paragraph(*this, column, block.kind == Block::Kind::heading ? Face::bold : face, colour)
          .write(block);
    }
    const Rect written = rest.cut_top(column.y - rest.y);
    if (block.aside && !measuring) {
      canvas.fill({bar.x, written.y, bar.width, written.height}, canvas.theme.border);
    }
  }
}

void ProsePen::write(Rect& rest, std::string_view text, Face face, Colour colour) {
  Paragraph(*this, rest, face, colour).write({.spans = {{.text = std::string(text)}}});
}

}  // namespace loopscope
