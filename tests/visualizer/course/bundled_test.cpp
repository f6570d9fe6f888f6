#include <algorithm>
#include <set>

#include "course/catalog/library.h"
#include "fixtures.h"

using namespace loopscope;

TEST_CASE("every bundled lesson follows the course's pattern") {
  const Course course = Library(LOOPSCOPE_SOURCE_DIR "/lessons").bundled_course();
  for (const std::string& mistake : course.mistakes) FAIL_CHECK(mistake);
  for (const Lesson& lesson : course.lessons) {
    INFO(lesson.name);
    CHECK_FALSE(lesson.section.empty());
    CHECK_FALSE(lesson.about.empty());
    CHECK_FALSE(lesson.goals.empty());
    CHECK(lesson.minutes > 0);
    CHECK(std::ranges::count(course.lessons, lesson.number(), &Lesson::number) == 1);
    const auto asks = [](const Page& page) { return page.prediction.has_value(); };
    REQUIRE(std::ranges::count_if(lesson.pages, asks) >= 2);
    auto page = lesson.pages.rbegin();
    CHECK(page->kind == Page::Kind::change);
    for (; page->kind == Page::Kind::change && page + 1 != lesson.pages.rend(); ++page) {
      if (lesson.saved_trace.empty()) CHECK((page->change && page->prediction));
    }
    CHECK(page->kind == Page::Kind::summary);
    for (const std::filesystem::path& file : lesson.run.program) {
      const std::string text = read_text(file);
      for (const Line& line : split_lines(text)) {
        CHECK_MESSAGE(line.text.size() <= 66, located(file, line.number, "too long"));
      }
    }
  }
}

TEST_CASE("each of the 29 misconceptions is met by some bundled lesson") {
  const Course course = Library(LOOPSCOPE_SOURCE_DIR "/lessons").bundled_course();
  std::set<int> met;
  for (const Lesson& lesson : course.lessons)
    met.insert(lesson.misconceptions.begin(), lesson.misconceptions.end());
  for (int number = 1; number <= 29; ++number)
    CHECK_MESSAGE(met.contains(number), "no lesson meets misconception ", number);
}
