#pragma once

#include <filesystem>
#include <string_view>

namespace loopscope {

// Makes the file, and its folder if need be. False if something of that name is there, which is
// left as it is. Throws Error if it cannot be written.
bool write_if_missing(const std::filesystem::path& file, std::string_view bytes);

}  // namespace loopscope
