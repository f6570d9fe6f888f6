// What an answer says a fact will be, in a form that can be compared with the run.
#pragma once

#include <string>
#include <variant>

#include "course/text/lines.h"

namespace loopscope {

enum class Unit : std::uint8_t { number, time, flags, conditions, names, text, yes_or_no };

// The value of a fact.
struct Reading {
  using Names = std::vector<std::string>;  // an empty name is a place that holds no event

  Unit unit = Unit::text;
  std::variant<std::string, std::int64_t, Names> value;
  std::string text;  // to show; it plays no part in marking

  // Ignores the letter case of names, and the microseconds of a time of a second or more.
  bool operator==(const Reading& other) const;
};

Reading reading_of(Unit unit, std::int64_t number);
Reading reading_of(Reading::Names names);
Reading reading_of_text(std::string_view text);
inline constexpr std::int64_t no_limit = INT64_MAX;  // as a time

struct Claim {
  enum class Test : std::uint8_t { is, is_not, more_than, less_than, anything_else };
  Test test = Test::is;
  Unit unit = Unit::text;
  Reading value;

  // Never true of "anything else", which stands for what no other answer says.
  [[nodiscard]] bool holds(const Reading& actual) const;
};

Claim parse_claim(Unit unit, Line line);

}  // namespace loopscope
