#include "course/playback/lecture.h"

namespace loopscope {
namespace {

// Any response that the prediction takes will do, since the room is shown the right one.
std::string some_response(const Prediction& prediction) {
  const Answer& right = prediction.right_answer();
  if (prediction.kind == Prediction::Kind::pick) return plain_text(right.label);
  return right.claim.value.text;
}

}  // namespace

Lecture::Lecture(const Lesson& lesson, std::size_t page) : lesson_(lesson, progress_) {
  for (std::size_t earlier = 0; earlier < page; ++earlier) give_answer(lesson.pages[earlier]);
  lesson_.open(page);
}

void Lecture::give_answer(const Page& page) {
  if (!page.prediction) return;
  progress_.lessons[lesson_.lesson().key].pages[page.title].response =
      some_response(*page.prediction);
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
  if (lesson_.given_answer(lesson_.page_number())) {
    progress_.lessons[lesson_.lesson().key].pages.erase(lesson_.page().title);
    return lesson_.open(lesson_.page_number());
  }
  lesson_.previous();
  if (lesson_.given_answer(lesson_.page_number())) lesson_.find_out();
}

}  // namespace loopscope
