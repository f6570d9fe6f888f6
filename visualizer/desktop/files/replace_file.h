#pragma once

#include <filesystem>
#include <string_view>

namespace loopscope {

// A file has all of its old contents or all of the new, whatever happens. It keeps its permissions,
// and a link stands for its target. Throws Error. Only with `flush` does it outlast a power cut.
void replace_file(const std::filesystem::path& path, std::string_view bytes, bool flush);

}  // namespace loopscope
