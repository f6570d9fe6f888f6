// What an executable is linked to, and how our engine takes the place of the real libevent in it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "trace/ids.h"

namespace loopscope {

struct Linkage {
  Engine engine = Engine::classic;
  std::string preloads;  // for LD_PRELOAD, each after a space: what stands in for libevent
  std::string notice;    // a sentence for the user, if its loop may go unseen
};

// Whether a file name is that of one of libevent's libraries, of any release.
bool is_libevent(const std::string& library);

// Runs none of its code. Throws Error if it could not run on our engine alone.
Linkage examine_executable(const std::filesystem::path& file, const std::string& name,
                           std::optional<Engine> asked);

}  // namespace loopscope
