#pragma once

#include "course/catalog/exercise_catalog.h"
#include "course/playback/progress.h"
#include "ui/kit/canvas.h"

namespace loopscope {

// The home screen's page of exercises and labs. Returns the one that was clicked, if any.
const Exercise* draw_exercise_list(Canvas& canvas, Rect box, const ExerciseList& list,
                                   const Progress& progress);

}  // namespace loopscope
