// What a printed page shows of one step of a run.
#pragma once

#include "desktop/window/surface.h"
#include "ui/screens/lesson/figure.h"

namespace loopscope {

// Draws the figure, and returns it as an image. Empty if it has no picture.
std::string figure_image_html(Surface& surface, Figure& figure, const Replay& replay);

std::string sentence_html(const Replay& replay);

// The lit statement, with this many lines before it and half as many after. Empty if the line or
// its source is not known.
std::string excerpt_html(const Trace& trace, SourceLine line, int lines_before);

std::string stack_html(const Trace& trace, const std::vector<PlaceId>& frames);

// All of one file, with its line numbers.
std::string listing_html(const SourceFile& file);

}  // namespace loopscope
