// Where a user's things are kept, by the XDG conventions.
#pragma once

#include <filesystem>

namespace loopscope {

// For progress: $XDG_STATE_HOME/loopscope, or ~/.local/state/loopscope.
std::filesystem::path state_folder();

// For what they write themselves: $XDG_DATA_HOME/loopscope, or ~/.local/share/loopscope.
std::filesystem::path work_folder();

}  // namespace loopscope
