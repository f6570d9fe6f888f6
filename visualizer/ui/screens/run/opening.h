// Turns files that were chosen or dropped into a run.
#pragma once

#include "ui/host/host.h"
#include "ui/kit/activity.h"

namespace loopscope {

// One trace, one executable, or the source files of one program. They become the most recent files.
// Throws Error if they are anything else.
std::unique_ptr<Activity> open_files(Host& host, const std::vector<std::string>& paths,
                                     Clock clock);

}  // namespace loopscope
