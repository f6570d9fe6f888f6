// What a source file of the engines defines, and the comment that goes with each name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace loopscope {

struct Definition {
  // A name that has several definitions means the first of these that it has.
  enum class Form : std::uint8_t { macro, type, variable, function, prototype };
  std::string name;
  Form form = Form::function;
  int depth = 0;  // how many structs it is inside
  int line = 0;
  std::string comment;  // just above it, or else at the end of its line
  // Of a function: the lines of its two braces, and whether its type is other than void.
  int opening_line = 0;
  int closing_line = 0;
  bool returns_value = false;
};

// It reads tidy C and C++, and skips the bodies of functions.
std::vector<Definition> outline_of(std::string_view source);

}  // namespace loopscope
