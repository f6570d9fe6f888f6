// Colours C and C++ for reading. It only looks at words, and never fails.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/canvas.h"

namespace loopscope {

struct CodeLine {
  std::string text;                // tabs are spaces, and there is no line ending
  bool starts_in_comment = false;  // inside /* */
};

std::vector<CodeLine> code_lines(std::string_view source);

// Whether text that went on from the end of this line would be part of a comment.
bool ends_in_comment(const CodeLine& line);

// The line's text, cut wherever its colour may change.
std::vector<std::pair<std::string_view, Colour>> coloured_parts(const CodeLine& line,
                                                                const Theme& theme);

// Returns the width drawn.
float draw_code(Canvas& canvas, Point at, const CodeLine& line, Face face = Face::mono);

}  // namespace loopscope
