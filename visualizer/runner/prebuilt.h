#pragma once

#include <set>

#include "runner/compile/compilation.h"

namespace loopscope {

// A program that was compiled once, to be run several times.
struct Prebuilt {
  // The compilation has succeeded, and must outlive this.
  Prebuilt(Compilation& compilation, const std::vector<std::string>& watched_functions);

  std::filesystem::path executable;
  SourceTexts sources;
  std::set<std::string> functions;      // those of the watched ones that it has
  std::vector<std::int64_t> distances;  // of their code from its entry point
};

}  // namespace loopscope
