#include "ui/kit/syntax.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace loopscope {
namespace {

constexpr auto keywords = std::to_array<std::string_view>(
    {"auto",      "bool",     "break",     "case",     "char",     "class",   "const",
     "constexpr", "continue", "default",   "do",       "double",   "else",    "enum",
     "extern",    "false",    "float",     "for",      "goto",     "if",      "inline",
     "int",       "long",     "namespace", "nullptr",  "return",   "short",   "sizeof",
     "static",    "struct",   "switch",    "template", "true",     "typedef", "typename",
     "union",     "unsigned", "using",     "void",     "volatile", "while"});

struct Token {
  std::size_t length;
  Colour Theme::* colour;
};

bool in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t quoted_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

Token word_token(std::string_view text) {
  const std::string_view word(text.begin(),
                              std::find_if_not(text.begin() + 1, text.end(), in_word));
  if (word[0] == '#' || std::ranges::find(keywords, word) != keywords.end()) {
    return {word.size(), &Theme::keyword};
  }
  if (word[0] >= '0' && word[0] <= '9') return {word.size(), &Theme::literal};
  // Trace points are dimmed, so that the reactor's own logic stands out.
  if (word == "trace" || word.starts_with("trace_") || word.starts_with("Trace")) {
    return {std::min(text.find(';'), text.size() - 1) + 1, &Theme::muted};
  }
  const bool capitals = word.size() > 1 && std::ranges::none_of(word, [](char letter) {
                          return letter >= 'a' && letter <= 'z';
                        });
  return {word.size(), capitals ? &Theme::constant : &Theme::text};
}

Token next_token(std::string_view text, bool& in_comment) {
  if (in_comment || text.starts_with("/*")) {
    const std::size_t end = text.find("*/", in_comment ? 0 : 2);
    in_comment = end == std::string_view::npos;
    return {in_comment ? text.size() : end + 2, &Theme::comment};
  }
  if (text.starts_with("//")) return {text.size(), &Theme::comment};
  if (text[0] == '"' || text[0] == '\'') return {quoted_length(text), &Theme::literal};
  if (in_word(text[0]) || text[0] == '#') return word_token(text);
  const auto starts_token = [](char letter) {
    return in_word(letter) || std::string_view("/\"'#").find(letter) != std::string_view::npos;
  };
  return {static_cast<std::size_t>(std::find_if(text.begin() + 1, text.end(), starts_token) -
                                   text.begin()),
          &Theme::text};
}

}  // namespace

std::vector<CodeLine> code_lines(std::string_view source) {
  if (source.starts_with("\xef\xbb\xbf")) source.remove_prefix(3);
  std::vector<CodeLine> lines;
  bool in_comment = false;
  while (!source.empty()) {
    const std::string_view raw = source.substr(0, source.find('\n'));
    source.remove_prefix(std::min(raw.size() + 1, source.size()));
    CodeLine& line = lines.emplace_back(CodeLine{.starts_in_comment = in_comment});
    for (const char letter : raw) {
      if (letter == '\t') {
        line.text.append(4 - line.text.size() % 4, ' ');
      } else if (letter != '\r') {
        line.text += letter;
      }
    }
    for (std::string_view rest = line.text; !rest.empty();) {
      rest.remove_prefix(next_token(rest, in_comment).length);
    }
  }
  return lines;
}

bool ends_in_comment(const CodeLine& line) {
  bool in_comment = line.starts_in_comment;
  for (std::string_view rest = line.text; !rest.empty();) {
    if (!in_comment && rest.starts_with("//")) return true;
    rest.remove_prefix(next_token(rest, in_comment).length);
  }
  return in_comment;
}

std::vector<std::pair<std::string_view, Colour>> coloured_parts(const CodeLine& line,
                                                                const Theme& theme) {
  std::vector<std::pair<std::string_view, Colour>> parts;
  bool in_comment = line.starts_in_comment;
  for (std::string_view rest = line.text; !rest.empty();) {
    const Token token = next_token(rest, in_comment);
    parts.emplace_back(rest.substr(0, token.length), theme.*token.colour);
    rest.remove_prefix(token.length);
  }
  return parts;
}

float draw_code(Canvas& canvas, Point at, const CodeLine& line, Face face) {
  const std::string_view text = line.text;
  for (const auto& [part, colour] : coloured_parts(line, canvas.theme)) {
    const std::string_view before = text.substr(0, part.data() - text.data());
    canvas.text({at.x + canvas.width(before, face), at.y}, part, face, colour);
  }
  return canvas.width(text, face);
}

}  // namespace loopscope
