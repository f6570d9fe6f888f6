#pragma once

#include "desktop/window/surface.h"

namespace loopscope {

// Shows a screen until the window is closed, Ctrl-Q is pressed, or loopscope is interrupted.
// If LOOPSCOPE_SCREEN_TEXT names a file, it always holds the text of the latest frame, for tests.
void show_window(Surface& surface, Screen& screen);

}  // namespace loopscope
