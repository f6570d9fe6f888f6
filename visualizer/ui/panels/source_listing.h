// The rows in which a source file is shown.
#pragma once

#include <span>
#include <vector>

#include "ui/kit/syntax.h"

namespace loopscope {

struct SourceRow {
  int number = 0;          // of its line, from 1
  bool continues = false;  // the row above
  CodeLine code;
};

// For each line of one of the engines' files, whether it only reports steps or leaves room for a
// line that does.
std::vector<bool> trace_lines_in(std::span<const CodeLine> lines);

// Leaves out the lines that are marked in `hidden`, which may be empty. A line that is wider than
// `room` goes on in the next row, and a comment of such lines is filled again.
std::vector<SourceRow> source_rows(const Canvas& canvas, std::span<const CodeLine> lines,
                                   const std::vector<bool>& hidden, Face face, float room);

}  // namespace loopscope
