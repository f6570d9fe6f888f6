#include "course/exercise/variables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "trace/words.h"

namespace loopscope {
namespace {

std::string as_phrase_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace

std::string Variables::Amount::text() const {
  if (!is_time) return std::to_string(size);
  return size % 1000 == 0 ? fmt::format("{} ms", size / 1000) : fmt::format("{} us", size);
}

Variables::Amount Variables::expect_term(Phrase& phrase) const {
  if (const auto known = amounts_.find(lower_case(phrase.upcoming())); known != amounts_.end()) {
    phrase.expect_word("a variable");
    return known->second;
  }
  Phrase ahead = phrase;
  const std::optional<std::int64_t> number = ahead.take_number();
  if (!number || ahead.take("us") || ahead.take("ms") || ahead.take("s") || ahead.take("min"))
    return {phrase.expect_time().count(), true};
  phrase = ahead;
  if (!phrase.take("*")) return {*number, false};
  const Amount factor = expect_term(phrase);
  return {*number * factor.size, factor.is_time};
}

Variables::Amount Variables::expect_sum(Phrase& phrase) const {
  Amount sum = expect_term(phrase);
  for (bool adds = false; (adds = phrase.take("+")) || phrase.take("-");) {
    const Amount term = expect_term(phrase);
    if (term.is_time != sum.is_time) phrase.fail("Do not add a time and a number.");
    sum.size += adds ? term.size : -term.size;
  }
  return sum;
}

// "1 s from 0 until stop", with both ends included.
std::string Variables::series(Phrase& phrase) const {
  const Amount period = expect_sum(phrase);
  Amount next = phrase.take("from") ? expect_sum(phrase) : period;
  if (!phrase.take("until")) phrase.fail("Write {every 1 s until NAME}.");
  const Amount last = expect_sum(phrase);
  phrase.expect_end();
  next.is_time = period.is_time;
  std::vector<std::string> members;
  for (; next.size <= last.size; next.size += period.size) {
    if (members.size() == 10'000) phrase.fail("A series has at most 10,000 members.");
    members.push_back(next.text());
  }
  return members.empty() ? "never" : fmt::format("{}", fmt::join(members, "; "));
}

std::optional<std::string> Variables::evaluate(Line line) const {
  if (line.text.find_first_of("\"`“") != std::string_view::npos) return std::nullopt;
  if (const auto text = texts_.find(lower_case(trimmed(line.text))); text != texts_.end())
    return text->second;
  Phrase phrase(line);
  bool has_variable = false;
  for (Phrase words = phrase; !words.done();)
    has_variable |= amounts_.contains(lower_case(words.expect_word("a word")));
  if (!has_variable) return std::nullopt;
  if (phrase.take("every")) return series(phrase);
  const Amount sum = expect_sum(phrase);
  phrase.expect_end();
  return sum.text();
}

std::string Variables::expand(Line line) const {
  std::string text;
  for (std::string_view rest = line.text;;) {
    const std::size_t close = rest.find('}');
    if (close == std::string_view::npos) return text.append(rest);
    const std::size_t open = rest.rfind('{', close);
    const auto value = open == std::string_view::npos
                           ? std::nullopt
                           : evaluate({rest.substr(open + 1, close - open - 1), line.number});
    text.append(rest.substr(0, value ? open : close + 1)).append(value.value_or(""));
    rest.remove_prefix(close + 1);
  }
}

std::vector<std::string> Variables::drawn(const std::set<std::string>& names) const {
  std::vector<std::string> texts;
  for (const std::string& name : drawn_) {
    if (!names.contains(name)) continue;
    const Amount& amount = amounts_.at(name);
    texts.push_back(name + " = " +
                    (amount.is_time ? time_text(Micros{amount.size}) : amount.text()));
  }
  return texts;
}

void Variables::define(const std::string& name, Line value, SeededRandom& random) {
  Phrase phrase(value);
  std::vector<std::string> choices;
  const bool is_choice = phrase.take("one of");
  while (const auto text = phrase.take_text()) choices.push_back(as_phrase_text(*text));
  if (is_choice && choices.empty()) phrase.fail("Put each choice in \"quotes\".");
  if (!choices.empty()) {
    texts_[name] = random.one_of(choices);
  } else if (phrase.take("from")) {
    Amount low = expect_sum(phrase);
    if (!phrase.take("to")) phrase.fail("Write from 1 s to 2 s.");
    const Amount high = expect_sum(phrase);
    const std::int64_t unit = high.is_time ? 1000 : 1;
    const std::int64_t span = (high.size - low.size) / unit;
    if (span < 0 || span >= INT32_MAX) phrase.fail("Give the lower end first.");
    low = {low.size + unit * random.between(0, static_cast<int>(span)), high.is_time};
    amounts_[name] = low;
    drawn_.push_back(name);
  } else {
    const Amount sum = expect_sum(phrase);
    amounts_[name] = sum;
  }
  phrase.expect_end();
}

}  // namespace loopscope
