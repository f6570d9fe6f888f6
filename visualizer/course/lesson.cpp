#include "course/lesson.h"

#include <algorithm>

#include "course/front_matter.h"
#include "course/pages.h"

namespace loopscope {
namespace {

// Separates the front matter from the pages.
std::pair<Lines, Lines> split_at_rules(Lines lines) {
  const auto is_rule = [](const Line& line) { return trimmed(line.text) == "---"; };
  const auto first =
      std::ranges::find_if(lines, [](const Line& line) { return !trimmed(line.text).empty(); });
  if (first == lines.end() || !is_rule(*first)) {
    throw Mistake(1, "begin with the lesson's settings, between two lines of ---.");
  }
  const auto last = std::find_if(first + 1, lines.end(), is_rule);
  if (last == lines.end()) throw Mistake(first->number, "end the settings with a line of ---.");
  if (last == first + 1) throw Mistake(first->number, "add \"format: 1\" and a title here.");
  return {{first + 1, last}, {last + 1, lines.end()}};
}

void require_utf8(Lines lines) {
  for (const Line& line : lines) {
    if (!is_utf8(line.text))
      throw Mistake(line.number, "this is not UTF-8. Save the file as UTF-8.");
  }
}

}  // namespace

const Answer& Prediction::right_answer() const {
  return *std::ranges::find_if(answers, &Answer::right);
}

const Answer* Prediction::answer_for(const std::string& response) const {
  const Answer* otherwise = nullptr;
  for (const Answer& answer : answers) {
    if (kind == Kind::pick ? plain_text(answer.label) == response
                           : answer.claim.holds({response, number_in(response)})) {
      return &answer;
    }
    if (kind != Kind::pick && answer.claim.test == Claim::Test::anything_else) otherwise = &answer;
  }
  return otherwise;
}

std::optional<int> Lesson::number() const {
  return number_in(name.substr(0, std::min<std::size_t>(name.find_first_not_of("0123456789"), 6)));
}

Lesson load_lesson(const std::filesystem::path& folder) {
  Lesson lesson{.folder = folder};
  const std::string text = read_text(lesson.file());
  const std::filesystem::path full = std::filesystem::canonical(folder);
  lesson.name = full.filename().string();
  lesson.key = full.string();
  try {
    const std::vector<Line> lines = split_lines(text);
    require_utf8(lines);
    const auto [front_matter, body] = split_at_rules(lines);
    read_front_matter(front_matter, lesson);
    lesson.pages = parse_pages(body, lesson);
    if (lesson.pages.empty()) throw Mistake(lines.back().number, "add a page: \"## Its title\".");
  } catch (const Mistake& mistake) {
    throw Error(located(lesson.file(), mistake.line, mistake.what()));
  }
  return lesson;
}

}  // namespace loopscope
