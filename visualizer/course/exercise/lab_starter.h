#pragma once

#include <string>
#include <vector>

namespace loopscope {

// A file of the engine with the bodies of these functions taken out. Their comments stay, and their
// trace points become a list of what to report. Throws Error if one is not defined there.
std::string without_bodies(std::string_view source, const std::vector<std::string>& functions);

}  // namespace loopscope
