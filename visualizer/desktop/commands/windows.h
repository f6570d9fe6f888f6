// The commands that open the window. Each returns when it is closed, and throws Error for bad
// input.
#pragma once

#include "desktop/files/arguments.h"

namespace loopscope {

struct Exercise;

void open_lesson_list();
void open_playground();
void open_exercise_in_window(const Exercise& exercise, const std::filesystem::path& file);
// A trace, a lesson or a folder of lessons. `step` may be empty.
void open_in_window(const std::string& what, const std::string& step);
void run_in_window(const ProgramArguments& program);
void compare_in_window(const ProgramArguments& program);

}  // namespace loopscope
