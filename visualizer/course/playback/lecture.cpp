#include "course/playback/lecture.h"

namespace loopscope {

Lecture::Lecture(const Lesson& lesson, std::size_t page) : lesson_(lesson, progress_) {
  lesson_.follows_run = true;
  for (std::size_t earlier = 0; earlier < page; ++earlier) give_answer(lesson.pages[earlier]);
  lesson_.open(page);
}

void Lecture::give_answer(const Page& page) {
  if (!page.prediction) return;
  progress_.lessons[lesson_.lesson().key].pages[page.title] = {page.prediction->right_response(),
                                                               true};
}

void Lecture::forward() {
  if (lesson_.asking()) {
    give_answer(lesson_.page());
    lesson_.find_out();
  } else if (!lesson_.on_last_page()) {
    lesson_.next();
  }
}

void Lecture::back() {
  const bool answered = lesson_.given_answer(lesson_.page_number()) != nullptr;
  for (const Page& page : std::span(lesson_.lesson().pages).subspan(lesson_.page_number()))
    progress_.lessons[lesson_.lesson().key].pages.erase(page.title);
  if (answered) return lesson_.open(lesson_.page_number());
  lesson_.previous();
  if (lesson_.given_answer(lesson_.page_number())) lesson_.find_out();
}

}  // namespace loopscope
