#pragma once

#include "desktop/commands/export.h"

namespace loopscope {

// Writes a range of steps as one GIF. Throws Error.
void export_animation(const ExportArguments& arguments);

}  // namespace loopscope
