#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace loopscope {

// A problem for each symbolic link, at any depth in a lesson's or an exercise's folder, that leads
// out of it. Whoever published the lesson would publish that file too.
std::vector<std::string> links_out_of(const std::filesystem::path& folder);

}  // namespace loopscope
