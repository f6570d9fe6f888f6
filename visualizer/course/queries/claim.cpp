#include "course/queries/claim.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "course/text/phrase.h"
#include "trace/bits.h"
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
  if (unit == Unit::text)
    return reading_of_text(phrase.take_text().value_or(std::string(line.text)));
  const std::int64_t quantity = quantity_in(unit, phrase);
  phrase.expect_end();
  return reading_of(unit, quantity);
}

bool has_order(Unit unit) {
  return unit == Unit::number || unit == Unit::time;
}

// As exactly as a time is shown, and so as exactly as anyone could answer.
std::int64_t shown_part(std::int64_t microseconds) {
  return std::abs(microseconds / 1000) < 1000 ? microseconds : microseconds / 1000 * 1000;
}

}  // namespace

bool Reading::operator==(const Reading& other) const {
  if (unit != other.unit) return false;
  if (unit == Unit::names)
    return std::ranges::equal(get<Names>(value), get<Names>(other.value), same_ignoring_case);
  if (unit == Unit::time)
    return shown_part(get<std::int64_t>(value)) == shown_part(get<std::int64_t>(other.value));
  return value == other.value;
}

Reading reading_of(Unit unit, std::int64_t number) {
  // Only the bits that have names.
  constexpr int all_flags = flag::timeout | flag::inserted | flag::active | flag::internal |
                            flag::active_later | flag::finalizing | flag::init;
  const int bits = static_cast<int>(number & (unit == Unit::flags ? all_flags : 0xff));
  switch (unit) {
    case Unit::time:
      return {unit, number, number == no_limit ? "no limit" : time_text(Micros{number})};
    case Unit::flags: return {unit, bits, flags_text(bits)};
    case Unit::conditions: return {unit, bits, conditions_text(bits)};
    case Unit::yes_or_no: return {unit, std::int64_t{number != 0}, number != 0 ? "yes" : "no"};
    case Unit::number:
    case Unit::names:
    case Unit::text: break;
  }
  return {Unit::number, number, std::to_string(number)};
}

Reading reading_of(Reading::Names names) {
  if (names.empty()) names.emplace_back();
  Reading::Names shown = names;
  std::ranges::replace(shown, std::string(), std::string("nothing"));
  // A lesson writes that word for no event, so it cannot tell the two apart.
  for (std::string& name : names) {
    if (same_ignoring_case(name, "nothing")) name.clear();
  }
  return {Unit::names, std::move(names), fmt::format("{}", fmt::join(shown, ", "))};
}

Reading reading_of_text(std::string_view text) {
  return {Unit::text, std::string(trimmed(text)), std::string(trimmed(text))};
}

bool Claim::holds(const Reading& actual) const {
  switch (test) {
    case Test::is: return actual == value;
    case Test::is_not: return actual.unit == value.unit && actual != value;
    case Test::more_than: return actual.unit == value.unit && actual.value > value.value;
    case Test::less_than: return actual.unit == value.unit && actual.value < value.value;
    case Test::anything_else: break;
  }
  return false;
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
  if ((test == more_than || test == less_than) && !has_order(unit)) {
    throw Mistake(line.number, R"("more than" and "less than" need a number or a time.)");
  }
  return claim;
}

}  // namespace loopscope
