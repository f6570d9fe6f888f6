// The compiler's errors, at the lines of one file.
#pragma once

#include <filesystem>

#include "ui/editor/text_buffer.h"

namespace loopscope {

struct ErrorMark {
  std::size_t line = 0;  // from 0
  std::string text;

  bool operator==(const ErrorMark&) const = default;
};

// The first for each line, in the compiler's order. It may name the file by the end of its path.
std::vector<ErrorMark> errors_in(std::string_view messages, const std::filesystem::path& file);

// Where the lines are in a text that has been edited since it was compiled. The mark of a line that
// has itself been changed goes.
std::vector<ErrorMark> follow_edits(const std::vector<ErrorMark>& marks, const TextBuffer& compiled,
                                    const TextBuffer& edited);

}  // namespace loopscope
