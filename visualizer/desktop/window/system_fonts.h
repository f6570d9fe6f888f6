#pragma once

#include "ui/kit/fonts.h"

namespace loopscope {

// The fonts that the window was designed with, or the system's nearest. Throws Error if it has
// none.
FontFiles find_system_fonts();

}  // namespace loopscope
