#include "course/text/outline.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>

#include "course/text/lines.h"

namespace loopscope {
namespace {

using Form = Definition::Form;
using Token = Line;
using Tokens = std::span<const Token>;

bool in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

bool is_word(const Token& token) {
  return in_word(token.text.front());
}

std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
  return std::min(text.find(end, from), text.size() - end.size()) + end.size();
}

std::size_t token_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return length_through(text, "*/", 2);
  if (text.starts_with("[[")) return length_through(text, "]]", 2);
  if (text.starts_with('"')) return length_through(text, "\"", 1);
  return std::max<std::size_t>(std::ranges::find_if_not(text, in_word) - text.begin(), 1);
}

void append_comment(std::string& text, std::string_view comment) {
  for (const Line& line : split_lines(comment)) {
    const std::size_t first = line.text.find_first_not_of("/* ");
    if (first == std::string_view::npos) continue;
    if (!text.empty()) text += ' ';
    text += line.text.substr(first, line.text.find_last_not_of("/*\\ \r") + 1 - first);
  }
}

class Outliner {
 public:
  explicit Outliner(std::string_view source) {
    for (int line = 1; !source.empty();) {
      const Token token{source.substr(0, token_length(source)), line};
      source.remove_prefix(token.text.size());
      line += static_cast<int>(std::ranges::count(token.text, '\n'));
      take(token, line);
    }
  }

  std::vector<Definition> definitions() && {
    for (auto& [definition, first_line] : found_) {
      const bool above =
          comments_above_.contains(first_line) &&
          (definition.form == Form::function || !trailing_.contains(definition.line));
      definition.comment = above ? comments_above_[first_line] : trailing_[definition.line];
    }
    std::vector<Definition> all;
    for (Found& found : found_) all.push_back(std::move(found.definition));
    return all;
  }

 private:
  enum class Braces : std::uint8_t { space, members, enumerators, body };
  struct Scope {
    Braces braces;
    int first_line;
    std::optional<std::size_t> function{};  // in found_, if this is the body of one
  };
  struct Found {
    Definition definition;
    int first_line;  // of its statement
  };

  void take(Token token, int last_line) {
    if (token.text.starts_with("//") || token.text.starts_with("/*")) {
      return take_comment(token, last_line);
    }
    if (token.text == "\n" && previous_.text != "\\") end_directive();
    if (std::isspace(static_cast<unsigned char>(token.text.front())) != 0) return;
    previous_ = token;
    if (token.text == "#" || !directive_.empty()) return directive_.push_back(token);
    if (first_line_ == 0) first_line_ = token.number;
    if (!token.text.starts_with("[[")) take_code(token);
  }

  // Lines of // are one comment.
  void take_comment(Token token, int last_line) {
    if (previous_.number == token.number)
      return append_comment(trailing_[token.number], token.text);
    std::string text = std::move(comments_above_[token.number]);
    comments_above_.erase(token.number);
    append_comment(text, token.text);
    comments_above_[last_line + 1] = std::move(text);
  }

  void end_directive() {
    if (directive_.size() > 2 && directive_[1].text == "define") {
      note(directive_[2], Form::macro, directive_[0].number);
    }
    directive_.clear();
  }

  void take_code(Token token) {
    const Braces inside = scopes_.back().braces;
    if (token.text == "{") {
      open_scope(token.number);
    } else if (token.text == "}" || token.text == ";" ||
               (token.text == "," && inside == Braces::enumerators)) {
      if (inside != Braces::body) note_declared(Form::prototype);
    } else {
      return statement_.push_back(token);
    }
    statement_.clear();
    first_line_ = 0;
    if (token.text != "}" || scopes_.size() == 1) return;
    // In "struct {...} name;" the name's comment is above the struct.
    if (inside == Braces::members) first_line_ = scopes_.back().first_line;
    if (const auto function = scopes_.back().function)
      found_[*function].definition.closing_line = token.number;
    scopes_.pop_back();
  }

  void open_scope(int line) {
    const std::size_t next = found_.size();
    const bool in_body = scopes_.back().braces == Braces::body;
    scopes_.push_back({in_body ? Braces::body : open_braces(), first_line_});
    if (found_.size() == next || found_[next].definition.form != Form::function) return;
    scopes_.back().function = next;
    found_[next].definition.opening_line = line;
    found_[next].definition.returns_value = find("void") > find("(") || find("*") < find("(");
  }

  Braces open_braces() {
    const auto has = [&](std::string_view word) { return find(word) != statement_.end(); };
    if (has("namespace") || has("\"C\"")) return Braces::space;
    if (has("enum")) return Braces::enumerators;
    const auto keyword = std::min({find("struct"), find("class"), find("union")});
    if (keyword != statement_.end() && !has("(")) {
      if (keyword + 1 != statement_.end()) note(keyword[1], Form::type, first_line_);
      return Braces::members;
    }
    note_declared(Form::function);
    return Braces::body;
  }

  void note_declared(Form if_function) {
    const auto end = std::min({find("("), find("="), find("[")});
    const Tokens before(statement_.begin(), end);
    const Tokens after(end, statement_.end());
    const bool parameters = !after.empty() && after[0].text == "(";
    if (parameters && after.size() > 2 && after[1].text == "*") {
      return note(after[2], Form::variable, first_line_);
    }
    const bool only_mentioned = before.size() == 2 && before[0].text == "struct";
    if (before.empty() || only_mentioned) return;
    note(before.back(), parameters ? if_function : Form::variable, first_line_);
  }

  void note(Token name, Form form, int first_line) {
    if (!is_word(name)) return;
    const auto depth = std::ranges::count(scopes_, Braces::members, &Scope::braces);
    found_.push_back(
        {{std::string(name.text), form, static_cast<int>(depth), name.number}, first_line});
  }

  std::vector<Token>::iterator find(std::string_view word) {
    return std::ranges::find(statement_, word, &Token::text);
  }

  std::vector<Scope> scopes_{{Braces::space, 0}};
  std::vector<Token> statement_;
  std::vector<Token> directive_;
  int first_line_ = 0;  // of the statement; 0 before it has begun
  Token previous_;
  std::map<int, std::string> comments_above_;  // by the line that follows
  std::map<int, std::string> trailing_;
  std::vector<Found> found_;
};

}  // namespace

std::vector<Definition> outline_of(std::string_view source) {
  return Outliner(source).definitions();
}

}  // namespace loopscope
