// What a PROGRAM is made of.
#pragma once

#include "model/run/run_spec.h"

namespace loopscope {

struct Program {
  std::string name;                  // to show
  Engine engine = Engine::classic;   // of sources, known only once they are built
  std::filesystem::path executable;  // empty if it is to be compiled
  std::string preloads;              // as in Linkage
  std::string notice;                // as in Linkage
};

// As the compiler's -x names it, or empty.
std::string_view language_of(const std::filesystem::path& file);

std::optional<std::filesystem::path> find_on_path(const std::filesystem::path& name);

// A bare name that is no file here is looked for as a shell would. Any other stays as it is.
std::filesystem::path find_executable(const std::filesystem::path& name);

// Throws Error if the files are missing, or are neither sources nor one executable.
Program examine_program(const RunSpec& spec);

bool is_source_file(const std::filesystem::path& path);  // by its name

}  // namespace loopscope
