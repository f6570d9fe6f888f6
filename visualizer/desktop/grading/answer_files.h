// Picks the answer out of one student's files, and lays it out to be built.
#pragma once

#include "desktop/grading/submissions.h"

namespace loopscope {

struct AnswerFiles {
  std::filesystem::path answer;
  std::vector<std::filesystem::path> helpers;  // other sources, which it may need
  std::vector<std::string> notes;              // for the student
};

// Copies into `folder` what the exercise supplies and what the student wrote, and nothing else.
// Throws Unreadable if there is no telling which file is the answer.
AnswerFiles lay_out_answer(const Exercise& exercise, const std::vector<HandedIn>& items,
                           const std::filesystem::path& folder);

// "main.c" for "main.c.txt".
std::filesystem::path without_text_ending(const std::filesystem::path& name);
bool is_source_name(const std::filesystem::path& name);
bool is_header_name(const std::filesystem::path& name);
// Whether it is text that has `main`, or one of a lab's functions.
bool looks_like_answer(const Exercise& exercise, const std::filesystem::path& file);

}  // namespace loopscope
