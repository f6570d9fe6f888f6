// Decides whether a file's text belongs in a trace: only if the program was built from that text.
#pragma once

#include "runner/collect/symbols.h"
#include "runner/compile/source_text.h"

namespace loopscope {

// `path` is canonical. `compiled` is empty unless loopscope compiled the program.
SourceFile built_source(const std::string& name, const std::filesystem::path& path,
                        const Origin& origin, const SourceTexts& compiled);

}  // namespace loopscope
