#pragma once

#include "course/catalog/library.h"
#include "course/playback/progress.h"
#include "ui/kit/canvas.h"

namespace loopscope {

// Cuts a card for each of the course's paths from the top of `rest`. A click chooses the path, or
// lets go of it.
void draw_path_cards(Canvas& canvas, Rect& rest, const Course& course, Progress& progress);

}  // namespace loopscope
