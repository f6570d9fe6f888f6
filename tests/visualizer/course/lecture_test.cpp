#include <utility>

#include "course/playback/lecture.h"

#include "course/playback/lesson_reload.h"
#include "fixtures.h"

using namespace loopscope;

namespace {

const std::string lecture_pages = R"(## Start
## Question
at: wait begins
### Predict
fact: next callback
Which?
- [ ] retry
  No.
- [x] tick
  Yes.
## Again
at: `retry` is called
)";

}  // namespace

TEST_CASE("a lecture puts a question, reveals it on the next click, and can put it again") {
  Player player(short_run());
  Lecture lecture(lesson_of(lecture_pages), 0);
  LessonPlayer& shown = lecture.lesson();
  shown.attach(player);

  lecture.forward();
  CHECK(shown.asking() != nullptr);
  CHECK(player.barrier() == 1);
  lecture.forward();
  CHECK(shown.revealed());
  CHECK(player.replay().step() == 3);
  lecture.forward();
  CHECK(shown.page().title == "Again");

  lecture.back();
  CHECK(shown.revealed());
  CHECK(player.replay().step() == 3);
  lecture.back();
  CHECK(shown.asking() != nullptr);
  CHECK(player.replay().step() == 1);
}

TEST_CASE("a lecture can begin after a question that nobody has answered") {
  Player player(short_run());
  Lecture lecture(lesson_of(lecture_pages), 2);
  lecture.lesson().attach(player);
  CHECK(player.replay().step() == 7);
}

TEST_CASE("a saved lesson is taken only if every page has its step") {
  std::optional<Lesson> saved;
  LessonReload reload([&] { return std::exchange(saved, std::nullopt); },
                      [](const Lesson&) { return std::make_unique<Player>(short_run()); });
  CHECK(!reload.poll());

  saved = lesson_of("## Start\n## Never\nat: fifth time `tick` is called\n");
  CHECK(!reload.poll());
  CHECK(reload.problem() == Contains("lesson.md:7: no step for"));

  saved = lesson_of(lecture_pages);
  CHECK(reload.poll());
  CHECK(reload.problem().empty());
}

TEST_CASE("a new version of a lesson stays on the page, though it has moved or been renamed") {
  Progress progress;
  LessonPlayer lesson(lesson_of("## One\n## Two\n## Three\n"), progress);
  lesson.open(1);
  lesson.replace(lesson_of("## Zero\n## One\n## Two\n## Three\n"));
  CHECK(lesson.page().title == "Two");
  lesson.replace(lesson_of("## Zero\n## One\n## 第二\n## Three\n"));
  CHECK(lesson.page().title == "第二");
  lesson.replace(lesson_of("## Zero\n"));
  CHECK(lesson.page().title == "Zero");
}
