// Text that a person wrote, as numbered lines, and the mistakes found in it.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "trace/error.h"

namespace loopscope {

struct Line {
  std::string_view text;
  int number = 0;  // from 1
};
using Lines = std::span<const Line>;

// Thrown while parsing. Whoever knows the file's name adds it.
class Mistake : public Error {
 public:
  Mistake(int at_line, const std::string& text) : Error(text), line(at_line) {}
  int line;
};

// "lesson.md:12: text", as a compiler would say it.
std::string located(const std::filesystem::path& file, int line, std::string_view text);

// Throws Error if the file cannot be read or is over 4 MiB.
std::string read_text(const std::filesystem::path& file);

// Without a byte order mark or line endings. The lines point into `text`.
std::vector<Line> split_lines(std::string_view text);
std::string joined(Lines lines);

std::string_view trimmed(std::string_view text);
bool same_ignoring_case(std::string_view left, std::string_view right);

// The items of "a, b" or "[`a`, `b`]".
std::vector<std::string> split_list(std::string_view text);

// "Did you mean ...?" if a choice is close to what was written, and otherwise the choices.
std::string suggestion(std::string_view written, const std::vector<std::string>& choices);

}  // namespace loopscope
