// The command line that builds a program.
#pragma once

#include <set>

#include "model/run/run_spec.h"

namespace loopscope {

// One way to build it.
struct Recipe {
  Engine engine = Engine::classic;
  bool capital_c_is_c = false;  // MAIN.C as Windows means it; to the compiler it is C++
  // The system headers that libevent 2.1's <event.h> brings in, and 1.4's does not.
  bool with_system_headers = false;
  std::set<std::filesystem::path> utf16_files;  // canonical
};

// The compiler, and the flags that decide which files it reads. Throws Error if there is none.
std::vector<std::string> reading_words(const RunSpec& spec, const Recipe& recipe);

// Each source file with its language.
std::vector<std::string> source_words(const std::vector<std::filesystem::path>& files,
                                      const Recipe& recipe);

// What follows the sources: the user's flags, and the engine.
std::vector<std::string> linking_words(const RunSpec& spec, Engine engine);

}  // namespace loopscope
