// Draws an image of a lesson's prose. A click shows it over the whole window.
#pragma once

#include "ui/scene/prose_view.h"

namespace loopscope {

// Cuts it from the top of `rest`. False, with nothing cut, if the image cannot be shown.
bool write_image(ProsePen& pen, Rect& rest, const Block& block);

}  // namespace loopscope
