#include <algorithm>
#include <set>

#include "course/catalog/library.h"
#include "course/playback/lesson_player.h"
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

// The sample has every page of the first release's course, with right and wrong answers in turn.
TEST_CASE("progress through the first release's lessons holds in today's") {
  const Course course = Library(LOOPSCOPE_SOURCE_DIR "/lessons").bundled_course();
  const Progress stored = parse_progress(read_text(
      LOOPSCOPE_SOURCE_DIR "/tests/visualizer/course/samples/progress-1-whole-course.json"));
  REQUIRE(stored.lessons.size() == 25);
  for (const auto& kept : stored.lessons) {
    const auto lesson = std::ranges::find(course.lessons, kept.first, &Lesson::key);
    REQUIRE_MESSAGE(lesson != course.lessons.end(), kept.first);
    for (const auto& seen : kept.second.pages) {
      const std::string& title = seen.first;
      INFO(kept.first, ": ", title);
      Progress progress;
      progress.lessons[kept.first] = kept.second;
      progress.lessons[kept.first].page = title;
      const LessonPlayer resumed(*lesson, progress);
      const Page& page = resumed.page();
      CHECK((page.title == title || std::ranges::count(page.earlier_titles, title) == 1));
      CHECK(progress.lessons[kept.first].finished);
      CHECK(progress.lessons[kept.first].pages[title] == seen.second);
      if (seen.second.response.empty()) continue;
      const Answer* const answer = resumed.given_answer(resumed.page_number());
      CHECK((answer != nullptr && answer->right == seen.second.right));
    }
  }
}
