// What an answer says a fact will be, in a form that can be compared with the run.
#pragma once

#include <optional>
#include <string>

#include "course/text/lines.h"

namespace loopscope {

enum class Unit : std::uint8_t { number, time, flags, conditions, names, text, yes_or_no };

// The value of a fact. Equal values have the same text, apart from the letter case of names.
struct Reading {
  std::string text;
  std::optional<std::int64_t> number;  // where values have an order
};

Reading reading_of(Unit unit, std::int64_t number);
Reading reading_of(const std::vector<std::string>& names);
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
