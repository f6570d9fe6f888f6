// Finds the files of the images that a lesson's prose names.
#pragma once

#include "course/format/lesson.h"

namespace loopscope {

// Gives each image its `file`, unless it is anywhere but in the lesson's folder.
void locate_images(Lesson& lesson);

std::vector<ProseImage> images_of(const Lesson& lesson);

// A problem, with its file and line, for each image that cannot be shown.
std::vector<std::string> image_problems(const Lesson& lesson);

}  // namespace loopscope
