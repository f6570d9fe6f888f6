#pragma once

#include "ui/kit/canvas.h"

namespace loopscope {

// The text of the latest frame and where it is, for tests. `settled` says that no more frames are
// due until something changes.
std::string screen_text_json(const std::vector<ShownText>& shown, float scale, bool settled);

}  // namespace loopscope
