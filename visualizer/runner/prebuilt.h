#pragma once

#include <set>

#include "runner/compile/compilation.h"

namespace loopscope {

// Those of some functions that an executable has.
struct WatchedFunctions {
  std::set<std::string> names;
  std::vector<std::int64_t> distances;  // of their code from its entry point
};
WatchedFunctions find_watched_functions(const std::filesystem::path& executable,
                                        const std::vector<std::string>& wanted);

// A program that was compiled once, to be run several times.
struct Prebuilt {
  // The compilation has succeeded, and must outlive this.
  Prebuilt(Compilation& compilation, const std::vector<std::string>& watched_functions);

  std::filesystem::path executable;
  SourceTexts sources;
  WatchedFunctions watched;
};

}  // namespace loopscope
