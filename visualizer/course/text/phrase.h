// Reads the short English phrases of a lesson, a word at a time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/text/lines.h"
#include "trace/ids.h"

namespace loopscope {

// Letter case, commas and the word "the" do not count. `take` consumes what it finds and otherwise
// leaves the phrase as it was; `expect` throws a Mistake instead.
class Phrase {
 public:
  explicit Phrase(Line line);

  bool take(std::string_view words);
  std::optional<std::string> take_name();  // in `backticks`
  std::optional<std::string> take_text();  // in "quotes", with \n, \r, \t, \" and \\ understood
  std::optional<std::int64_t> take_number();
  std::optional<int> take_ordinal();  // "third" or "3rd"

  std::string expect_word(std::string_view what);  // bare or in backticks
  std::string expect_text();
  std::int64_t expect_number();
  Micros expect_time();  // "300 ms", "1.5s"
  int expect_signal();
  void expect_end() const;

  [[nodiscard]] bool done() const { return next_ == tokens_.size(); }
  [[nodiscard]] std::string_view upcoming() const;
  [[nodiscard]] std::string rest() const;
  // Says where the phrase stopped making sense, and then gives the advice.
  [[noreturn]] void fail(std::string_view advice) const;

 private:
  struct Token {
    enum class Kind : std::uint8_t { word, name, text } kind;
    std::string text;
  };

  std::size_t add_quoted(std::string_view rest, Token::Kind kind, std::string_view open,
                         std::string_view close);
  std::optional<std::string> take_token(Token::Kind kind);
  [[nodiscard]] std::string upcoming_word() const;

  Line line_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

// Decimal, or hexadecimal after 0x.
std::optional<std::int64_t> number_in(std::string_view text);

}  // namespace loopscope
