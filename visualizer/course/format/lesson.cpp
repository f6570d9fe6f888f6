#include "course/format/lesson.h"

#include <algorithm>

#include "course/format/front_matter.h"
#include "course/format/lesson_images.h"
#include "course/format/pages.h"
#include "course/text/parts.h"

namespace loopscope {

const Answer& Prediction::right_answer() const {
  return *std::ranges::find_if(answers, &Answer::right);
}

std::string Prediction::right_response() const {
  return kind == Kind::pick ? plain_text(right_answer().label) : right_answer().claim.value.text;
}

const Answer* Prediction::answer_for(const std::string& response) const {
  const std::optional<std::int64_t> slot = number_in(response);
  const Reading given = kind == Kind::slot && slot ? reading_of(Unit::number, *slot)
                                                   : reading_of(split_list(response));
  const Answer* otherwise = nullptr;
  for (const Answer& answer : answers) {
    if (kind == Kind::pick ? plain_text(answer.label) == response : answer.claim.holds(given)) {
      return &answer;
    }
    if (kind != Kind::pick && answer.claim.test == Claim::Test::anything_else) otherwise = &answer;
  }
  return otherwise;
}

std::optional<int> Lesson::number() const {
  return number_in(name.substr(0, std::min<std::size_t>(name.find_first_not_of("0123456789"), 6)));
}

std::string Lesson::numbered_title() const {
  return number() ? std::to_string(*number()) + " · " + title : title;
}

Lesson load_lesson(const std::filesystem::path& folder) {
  Lesson lesson{.folder = folder};
  read_markdown(lesson.file(), [&](Lines lines) {
    const std::filesystem::path full = std::filesystem::canonical(folder);
    lesson.name = full.filename().string();
    lesson.key = full.string();
    const auto [front_matter, body] = split_at_rules(lines);
    read_front_matter(front_matter, lesson);
    lesson.pages = parse_pages(body, lesson);
    locate_images(lesson);
    if (lesson.pages.empty()) throw Mistake(lines.back().number, "add a page: \"## Its title\".");
  });
  return lesson;
}

}  // namespace loopscope
