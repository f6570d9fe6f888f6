// Fetches the parts of the site as they are needed. site_contents.h says what a part is.
#pragma once

#include <string>

namespace loopscope {

// Starts to load a part if need be, and returns whether its files can be read yet.
// Throws Error if it could not be loaded; asking again then tries again.
bool have_part(const std::string& name);

}  // namespace loopscope
