#include "course/playback/page_progress.h"

#include <algorithm>

namespace loopscope {

const PageProgress* progress_on(const Page& page, const LessonProgress& progress) {
  const PageProgress* best = nullptr;
  const auto consider = [&](const std::string& title) {
    const auto kept = progress.pages.find(title);
    if (kept != progress.pages.end() && (best == nullptr || best->response.empty()))
      best = &kept->second;
  };
  consider(page.title);
  for (const std::string& title : page.earlier_titles) consider(title);
  return best;
}

const Answer* answer_on(const Page& page, const LessonProgress& progress) {
  const PageProgress* const done = progress_on(page, progress);
  if (!page.prediction || done == nullptr || done->response.empty()) return nullptr;
  // If it would now be judged otherwise, it was the answer to another question.
  const Answer* const answer = page.prediction->answer_for(done->response);
  return answer != nullptr && answer->right == done->right ? answer : nullptr;
}

std::size_t page_left_at(const Lesson& lesson, const LessonProgress& progress) {
  std::optional<std::size_t> renamed;
  std::size_t last_seen = 0;
  for (std::size_t number = 0; number < lesson.pages.size(); ++number) {
    const Page& page = lesson.pages[number];
    if (page.title == progress.page) return number;
    const std::vector<std::string>& titles = page.earlier_titles;
    if (!renamed && std::count(titles.begin(), titles.end(), progress.page) > 0) renamed = number;
    if (progress_on(page, progress) != nullptr) last_seen = number;
  }
  return renamed.value_or(last_seen);
}

}  // namespace loopscope
