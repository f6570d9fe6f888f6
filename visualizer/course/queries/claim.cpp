#include "course/queries/claim.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "course/text/phrase.h"
#include "trace/words.h"

namespace loopscope {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!lower_case(text).starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// "INIT|TIMEOUT" or "0x81".
std::int64_t bits_in(Unit unit, Line line) {
  std::string text(line.text);
  std::ranges::replace(text, '|', ',');
  std::int64_t bits = 0;
  for (const std::string& name : split_list(text)) {
    if (const auto bit = unit == Unit::flags ? flag_named(name) : condition_named(name)) {
      bits |= *bit;
    } else if (const auto number = number_in(name)) {
      bits |= *number;
    } else if (!same_ignoring_case(name, "nothing")) {
      throw Mistake(line.number, fmt::format("\"{}\" is not a bit of this field. Write {}.", name,
                                             unit == Unit::flags ? "INIT|TIMEOUT, or 0x81"
                                                                 : "EV_READ|EV_WRITE, or 0x06"));
    }
  }
  return bits;
}

std::int64_t quantity_in(Unit unit, Phrase& phrase) {
  if (unit == Unit::number) return phrase.expect_number();
  if (unit == Unit::time) return phrase.take("no limit") ? no_limit : phrase.expect_time().count();
  if (phrase.take("yes")) return 1;
  if (phrase.take("no")) return 0;
  phrase.fail("Write yes or no.");
}

Reading value_in(Unit unit, Line line) {
  if (unit == Unit::names) return reading_of(split_list(line.text));
  if (unit == Unit::flags || unit == Unit::conditions) return reading_of(unit, bits_in(unit, line));
  Phrase phrase(line);
  if (unit == Unit::text) {
    return {std::string(trimmed(phrase.take_text().value_or(std::string(line.text))))};
  }
  const std::int64_t quantity = quantity_in(unit, phrase);
  phrase.expect_end();
  return reading_of(unit, quantity);
}

}  // namespace

Reading reading_of(Unit unit, std::int64_t number) {
  switch (unit) {
    case Unit::time: return {number == no_limit ? "no limit" : time_text(Micros{number}), number};
    case Unit::flags: return {flags_text(static_cast<int>(number))};
    case Unit::conditions: return {conditions_text(static_cast<int>(number))};
    case Unit::yes_or_no: return {number != 0 ? "yes" : "no"};
    default: return {std::to_string(number), number};
  }
}

Reading reading_of(const std::vector<std::string>& names) {
  return {names.empty() ? "nothing" : fmt::format("{}", fmt::join(names, ", "))};
}

bool Claim::holds(const Reading& actual) const {
  const bool equal =
      unit == Unit::names ? same_ignoring_case(actual.text, value.text) : actual.text == value.text;
  switch (test) {
    case Test::is: return equal;
    case Test::is_not: return !equal;
    case Test::more_than: return actual.number && actual.number > value.number;
    case Test::less_than: return actual.number && actual.number < value.number;
    default: return false;
  }
}

Claim parse_claim(Unit unit, Line line) {
  using enum Claim::Test;
  line.text = trimmed(line.text);
  if (same_ignoring_case(line.text, "anything else")) return {anything_else, unit};
  const Claim::Test test = take_prefix(line.text, "not ")         ? is_not
                           : take_prefix(line.text, "more than ") ? more_than
                           : take_prefix(line.text, "less than ") ? less_than
                                                                  : is;
  const Claim claim{test, unit, value_in(unit, line)};
  if ((test == more_than || test == less_than) && !claim.value.number) {
    throw Mistake(line.number, R"("more than" and "less than" need a number or a time.)");
  }
  return claim;
}

}  // namespace loopscope
