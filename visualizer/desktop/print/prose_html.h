// Parsed Markdown as HTML. It has only what the window would draw, so no markup passes through.
#pragma once

#include <map>

#include "course/text/prose.h"
#include "ui/kit/theme.h"

namespace loopscope {

using EventColours = std::map<std::string, Colour>;

std::string prose_html(const Prose& prose, const EventColours& colours = {});

}  // namespace loopscope
