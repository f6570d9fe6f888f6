#pragma once

#include "course/text/prose.h"
#include "trace/contents.h"

namespace loopscope {

// How a block of quoted code differs from the file it names, if it does. The file is looked for in
// each of the folders, and then in the trace. Indentation and blank lines do not count, and a line
// of "..." stands for any number of lines.
std::optional<Mistake> misquote(const Block& block,
                                const std::vector<std::filesystem::path>& folders,
                                const Trace& trace);

}  // namespace loopscope
