#pragma once

#include <filesystem>

#include "ui/kit/canvas.h"

namespace loopscope {

// Cuts a card from the bottom of `box`. With no file it offers to make the student's own copy, and
// with one it says where that is. Returns true if they asked to switch between it and the lesson's.
bool draw_own_copy_card(Canvas& canvas, Rect& box, const std::filesystem::path& file);

// In its place, where programs cannot be run.
void draw_no_own_copy_card(Canvas& canvas, Rect& box);

}  // namespace loopscope
