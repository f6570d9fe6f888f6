#include "ui/panels/source_listing.h"

#include <algorithm>

#include "course/text/lines.h"

namespace loopscope {
namespace {

constexpr std::size_t deepest_hang = 12;

bool begins_trace_point(std::string_view code) {
  return code.starts_with("trace(") || code.starts_with("trace<") || code.starts_with("trace_") ||
         code.starts_with("const Trace");
}

std::size_t indent_of(std::string_view text) {
  return std::min(text.find_first_not_of(' '), text.size());
}

// A line of running text in a // comment, and no item of a table or a list.
bool is_comment_prose(const CodeLine& line) {
  const std::string_view text = std::string_view(line.text).substr(indent_of(line.text));
  return !line.starts_in_comment && text.starts_with("// ") && text.size() > 3 && text[3] != ' ' &&
         text[3] != '-';
}

constexpr std::size_t longest_word = 200;  // that is measured

class RowWriter {
 public:
  RowWriter(const Canvas& canvas, Face face, float room)
      : canvas_(canvas), face_(face), room_(room) {}

  [[nodiscard]] bool fits(const CodeLine& line) const {
    return canvas_.width(line.text, face_) <= room_;
  }

  void add_code(int number, const CodeLine& line) {
    if (fits(line)) return rows.push_back({number, false, line});
    std::string margin(std::min(indent_of(line.text), deepest_hang), ' ');
    const std::string hang = margin + "    ";
    bool in_comment = line.starts_in_comment;
    bool continues = false;
    for (std::string_view rest = trimmed(line.text); !rest.empty(); continues = true) {
      // The margin gives way before a word is broken.
      const float word =
          canvas_.width(rest.substr(0, std::min(rest.find(' '), longest_word)), face_);
      while (margin.size() > 2 && canvas_.width(margin, face_) + word > room_) margin.pop_back();
      const std::string_view piece = first_piece(rest, margin);
      rows.push_back({number, continues, {margin + std::string(piece), in_comment}});
      in_comment = ends_in_comment(rows.back().code);
      rest = trimmed(rest.substr(piece.size()));
      margin = hang;
    }
  }

  void add_comment(int number, std::span<const CodeLine> lines) {
    const std::string margin = std::string(indent_of(lines[0].text), ' ') + "// ";
    std::string words;
    for (const CodeLine& line : lines) words += line.text.substr(indent_of(line.text) + 2);
    bool continues = false;
    for (std::string_view rest = trimmed(words); !rest.empty(); continues = true) {
      const std::string_view piece = first_piece(rest, margin);
      rows.push_back({number, continues, {margin + std::string(piece)}});
      rest = trimmed(rest.substr(piece.size()));
    }
  }

  std::vector<SourceRow> rows;

 private:
  [[nodiscard]] std::string_view first_piece(std::string_view text, std::string_view margin) const {
    const float room = std::max(room_ - canvas_.width(margin, face_), 60.0F);
    const std::size_t enough = canvas_.fitting(text, face_, 2 * room).size();
    return canvas_.wrap(text.substr(0, enough), face_, room).front();
  }

  const Canvas& canvas_;
  Face face_;
  float room_;
};

}  // namespace

std::vector<bool> trace_lines_in(std::span<const CodeLine> lines) {
  std::vector<bool> marked(lines.size());
  bool unfinished = false;  // a trace point goes on
  bool after_mark = false;  // nothing has been shown since the last marked line
  bool has_room = true;     // the last line shown is blank, or opens a block
  bool between = true;      // the last line of code ended a statement
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::string_view text = trimmed(lines[at].text);
    const std::string_view code = trimmed(text.substr(0, text.find("//")));
    if (unfinished || (between && begins_trace_point(code))) {
      marked[at] = true;
      unfinished = !code.ends_with(';');
    } else {
      marked[at] =
          code.starts_with("#include \"trace/") || (text.empty() && after_mark && has_room);
    }
    after_mark = marked[at];
    if (marked[at]) continue;
    has_room = text.empty() || code.ends_with('{');
    if (!code.empty())
      between = std::string_view(";{}:").find(code.back()) != std::string_view::npos;
  }
  return marked;
}

std::vector<SourceRow> source_rows(const Canvas& canvas, std::span<const CodeLine> lines,
                                   const std::vector<bool>& hidden, Face face, float room) {
  RowWriter writer(canvas, face, room);
  for (std::size_t at = 0; at < lines.size();) {
    std::size_t end = at;
    bool all_fit = true;
    for (; end < lines.size() && is_comment_prose(lines[end]); ++end)
      all_fit = all_fit && writer.fits(lines[end]);
    if (!all_fit) {
      writer.add_comment(static_cast<int>(at) + 1, lines.subspan(at, end - at));
      at = end;
      continue;
    }
    for (end = std::max(end, at + 1); at < end; ++at) {
      if (hidden.empty() || !hidden[at]) writer.add_code(static_cast<int>(at) + 1, lines[at]);
    }
  }
  return std::move(writer.rows);
}

}  // namespace loopscope
