#include "course/guidance/review.h"

#include "course/playback/page_progress.h"

namespace loopscope {
namespace {

std::vector<std::string> titles_of(const Page& page) {
  std::vector<std::string> titles = page.earlier_titles;
  titles.push_back(page.title);
  return titles;
}

Progress with_question_open(const Lesson& lesson, const Page& page, const Progress& progress) {
  Progress trial;
  LessonProgress& record = trial.lessons[lesson.key] = progress.lessons.at(lesson.key);
  for (const std::string& title : titles_of(page)) record.pages.erase(title);
  record.pages[page.title] = {};
  record.page = page.title;
  return trial;
}

}  // namespace

std::vector<MissedQuestion> questions_to_review(const Course& course, const Progress& progress) {
  std::vector<MissedQuestion> questions;
  std::vector<MissedQuestion> fresh;
  for (const Lesson& lesson : course.lessons) {
    const auto record = progress.lessons.find(lesson.key);
    if (record == progress.lessons.end()) continue;
    for (std::size_t number = 0; number < lesson.pages.size(); ++number) {
      const Page& page = lesson.pages[number];
      const Answer* const answer = answer_on(page, record->second);
      if (answer != nullptr && !answer->right && !progress_on(page, record->second)->reviewed)
        (lesson.key == progress.last_lesson ? fresh : questions).push_back({&lesson, number});
    }
  }
  questions.insert(questions.end(), fresh.begin(), fresh.end());
  return questions;
}

SecondTry::SecondTry(const Lesson& lesson, std::size_t page, Progress& progress)
    : real_progress_(progress),
      trial_progress_(with_question_open(lesson, lesson.pages[page], progress)),
      lesson_(lesson, trial_progress_) {}

void SecondTry::find_out() {
  lesson_.find_out();
  const Answer* const answer = lesson_.given_answer(lesson_.page_number());
  if (answer == nullptr || !answer->right) return;
  std::map<std::string, PageProgress>& pages = real_progress_.lessons[lesson_.lesson().key].pages;
  for (const std::string& title : titles_of(lesson_.page())) {
    if (const auto kept = pages.find(title); kept != pages.end()) kept->second.reviewed = true;
  }
}

}  // namespace loopscope
