// Theme and zoom, which every screen lets the user change.
#pragma once

#include "ui/kit/frame.h"
#include "ui/kit/widgets.h"

namespace loopscope {

void obey_appearance_keys(Frame& frame);
void draw_appearance_items(Frame& frame, Popup& menu);

// How many of the screen's pixels make one of the layout's, in a window of this size.
float scale_for(Point window, float zoom, bool folds);
float presenting_scale_for(Point window, float zoom);

}  // namespace loopscope
