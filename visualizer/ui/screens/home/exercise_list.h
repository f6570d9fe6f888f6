#pragma once

#include "course/catalog/exercise_catalog.h"
#include "course/playback/progress.h"
#include "ui/kit/frame.h"

namespace loopscope {

// The home screen's page of exercises and labs. Returns the one that was clicked, if any.
const Exercise* draw_exercise_list(Frame& frame, Rect box, const ExerciseList& list,
                                   const Progress& progress);

}  // namespace loopscope
