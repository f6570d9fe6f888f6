#pragma once

#include <string>

namespace loopscope {

struct SiteArguments {
  std::string lessons;  // a folder; empty for the bundled ones
  std::string output;
  int problems = 5;  // of each kind, difficulty and engine
};

// Records the lessons, and writes a static site that plays them. Throws Error.
void write_site(const SiteArguments& arguments);

}  // namespace loopscope
