#include "course/text/phrase.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "trace/words.h"

namespace loopscope {
namespace {

constexpr auto ordinals =
    std::to_array<std::string_view>({"first", "second", "third", "fourth", "fifth", "sixth",
                                     "seventh", "eighth", "ninth", "tenth"});

std::optional<double> microseconds_in(std::string_view unit) {
  if (unit == "us" || unit == "µs") return 1;
  if (unit == "ms") return 1e3;
  if (unit == "s") return 1e6;
  if (unit == "min") return 60e6;
  return std::nullopt;
}

// `at` is on the backslash, and is left on the escape's last letter.
char unescaped(std::string_view text, std::size_t& at) {
  const char letter = text[++at];
  if (letter == 'x' && at + 2 < text.size()) {
    if (const auto byte = number_in("0x" + std::string(text.substr(at + 1, 2))); byte >= 0) {
      at += 2;
      return static_cast<char>(*byte);
    }
  }
  switch (letter) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    default: return letter;
  }
}

}  // namespace

std::optional<std::int64_t> number_in(std::string_view text) {
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  if (hex) text.remove_prefix(2);
  std::int64_t number = 0;
  const char* const begin = std::to_address(text.begin());
  const auto [end, failure] = std::from_chars(begin, begin + text.size(), number, hex ? 16 : 10);
  if (failure != std::errc{} || end != begin + text.size()) return std::nullopt;
  return number;
}

Phrase::Phrase(Line line) : line_(line) {
  for (std::string_view rest = line.text; !rest.empty();) {
    std::size_t used = std::min(rest.find_first_of(" \t,"), rest.size());
    if (rest.starts_with('`')) {
      used = add_quoted(rest, Token::Kind::name, "`", "`");
    } else if (rest.starts_with('"')) {
      used = add_quoted(rest, Token::Kind::text, "\"", "\"");
    } else if (rest.starts_with("“")) {
      used = add_quoted(rest, Token::Kind::text, "“", "”");
    } else if (used > 0 && !same_ignoring_case(rest.substr(0, used), "the")) {
      tokens_.push_back({Token::Kind::word, std::string(rest.substr(0, used))});
    }
    rest.remove_prefix(std::max<std::size_t>(used, 1));
  }
}

std::size_t Phrase::add_quoted(std::string_view rest, Token::Kind kind, std::string_view open,
                               std::string_view close) {
  std::string text;
  for (std::size_t at = open.size(); at < rest.size(); ++at) {
    if (rest.substr(at).starts_with(close)) {
      tokens_.push_back({kind, std::move(text)});
      return at + close.size();
    }
    text.push_back(rest[at] == '\\' && at + 1 < rest.size() ? unescaped(rest, at) : rest[at]);
  }
  throw Mistake(line_.number, fmt::format("add the closing {} after {}", close, rest));
}

bool Phrase::take(std::string_view words) {
  const std::size_t start = next_;
  for (const Token& wanted : Phrase({words}).tokens_) {
    if (upcoming_word() != lower_case(wanted.text)) {
      next_ = start;
      return false;
    }
    ++next_;
  }
  return true;
}

std::optional<std::string> Phrase::take_token(Token::Kind kind) {
  if (done() || tokens_[next_].kind != kind) return std::nullopt;
  return tokens_[next_++].text;
}

std::optional<std::string> Phrase::take_name() {
  return take_token(Token::Kind::name);
}

std::optional<std::string> Phrase::take_text() {
  return take_token(Token::Kind::text);
}

std::optional<std::int64_t> Phrase::take_number() {
  const auto number = number_in(upcoming_word());
  if (number) ++next_;
  return number;
}

std::optional<int> Phrase::take_ordinal() {
  const std::string word = upcoming_word();
  std::int64_t place = std::ranges::find(ordinals, word) - ordinals.begin() + 1;
  if (place > std::ssize(ordinals)) {
    const auto ends = [&](std::string_view ending) { return word.ends_with(ending); };
    if (!ends("st") && !ends("nd") && !ends("rd") && !ends("th")) return std::nullopt;
    place = number_in(word.substr(0, word.size() - 2)).value_or(0);
  }
  if (place < 1 || place > 1'000'000) return std::nullopt;
  ++next_;
  return static_cast<int>(place);
}

std::string Phrase::expect_word(std::string_view what) {
  if (done()) fail(fmt::format("Add {}.", what));
  return tokens_[next_++].text;
}

std::string Phrase::expect_text() {
  if (auto text = take_text()) return *text;
  fail("Put the text in \"quotes\".");
}

std::int64_t Phrase::expect_number() {
  if (const auto number = take_number()) return *number;
  fail("Write a whole number.");
}

Micros Phrase::expect_time() {
  const std::string word = upcoming_word();
  char* suffix = nullptr;
  const double amount = std::strtod(word.c_str(), &suffix);
  if (suffix != word.c_str() && std::abs(amount) < 1e9) {
    ++next_;
    if (const auto unit = microseconds_in(*suffix != '\0' ? suffix : upcoming_word())) {
      if (*suffix == '\0') ++next_;
      return Micros{std::llround(amount * *unit)};
    }
    if (amount == 0 && *suffix == '\0') return {};
    --next_;
  }
  fail("Write a time with its unit, such as 250 us, 300 ms or 1.5 s.");
}

int Phrase::expect_signal() {
  const auto number = signal_named(upcoming());
  if (!number) fail("Name a signal, such as SIGINT.");
  ++next_;
  return *number;
}

void Phrase::expect_end() const {
  if (!done()) fail("The phrase is complete without it.");
}

std::string_view Phrase::upcoming() const {
  return done() ? std::string_view() : tokens_[next_].text;
}

std::string Phrase::rest() const {
  std::string words;
  for (const Token& token : std::span(tokens_).subspan(next_)) words += token.text + " ";
  return std::string(trimmed(words));
}

std::string Phrase::upcoming_word() const {
  return done() || tokens_[next_].kind != Token::Kind::word ? "" : lower_case(upcoming());
}

void Phrase::fail(std::string_view advice) const {
  const std::string_view whole = trimmed(line_.text);
  throw Mistake(line_.number, done() ? fmt::format("\"{}\" ends too soon. {}", whole, advice)
                                     : fmt::format("cannot read \"{}\" in \"{}\". {}", upcoming(),
                                                   whole, advice));
}

}  // namespace loopscope
