#include "course/guidance/way_through.h"

#include <set>

#include "course/guidance/review.h"
#include "fixtures.h"

using namespace loopscope;

namespace {

constexpr const char* two_questions = R"(## First
at: start

### Predict
fact: next callback

Which?

- [x] tick
  Yes.
- [ ] retry
  No.

## Second
was: Earlier
at: `tick` is called

### Predict
fact: next callback

Which now?

- [ ] tick
  No.
- [x] retry
  Yes.
)";

struct SmallCourse : Folder {
  Course with_paths(const std::string& yaml) {
    for (const std::string name : {"01-one", "02-two", "03-three", "04-four"}) {
      write(name + "/program.c", "int main(void) {}\n");
      write(name + "/lesson.md", with_settings(two_questions));
    }
    write("paths.yaml", yaml);
    return Library(path).bundled_course();
  }

  Progress progress;
};

}  // namespace

TEST_CASE_FIXTURE(SmallCourse, "a path leads through its own lessons, in its own order") {
  const Course course = with_paths(
      "\xef\xbb\xbf"
      "Format: 1\r\n\r\nPaths:\r\n- Title: 短路\r\n  Lessons: [3, ONE, 04-four]\r\n");
  REQUIRE(course.mistakes.empty());
  CHECK(lesson_to_continue(course, progress)->name == "01-one");
  CHECK(lesson_after(1, course, progress)->name == "02-two");

  progress.path = "短路";
  progress.last_lesson = "02-two";
  CHECK(lesson_to_continue(course, progress)->name == "03-three");
  CHECK(lesson_after(3, course, progress)->name == "01-one");
  CHECK(lesson_after(2, course, progress)->name == "03-three");
  CHECK(lesson_after(4, course, progress) == nullptr);
  progress.lessons["01-one"].finished = true;
  progress.last_lesson = "01-one";
  CHECK(lesson_to_continue(course, progress)->name == "04-four");
  progress.lessons["03-three"].finished = progress.lessons["04-four"].finished = true;
  CHECK(lesson_to_continue(course, progress) == nullptr);
  CHECK(parse_progress(progress_text(progress)) == progress);

  progress.path = "One that is gone";
  CHECK(lesson_to_continue(course, progress)->name == "02-two");
}

TEST_CASE_FIXTURE(SmallCourse, "a mistake in the paths is named, and the lessons are still there") {
  const auto mistake = [&](const std::string& paths) {
    const Course course = with_paths("format: 1\npaths:\n" + paths);
    CHECK(course.lessons.size() == 4);
    return course.mistakes.at(0);
  };
  CHECK(mistake("- {title: A, lessons: [9]}") == Contains("paths.yaml:3: this folder has no"));
  CHECK(mistake("- {title: A, lessons: [1, one]}") == Contains("twice"));
  CHECK(mistake("- {title: A}") == Contains("list the path's"));
  CHECK(mistake("- {title: A, lesson: 1}") == Contains("lessons"));
  CHECK(mistake("- {title: A, lessons: 1}\n- {title: A, lessons: 2}") == Contains("of its own"));
  CHECK(mistake("- A") == Contains("key: value"));
  CHECK(mistake("") == Contains("add a list"));
}

TEST_CASE_FIXTURE(SmallCourse, "a wrong prediction comes back until it is got right") {
  const Course course = with_paths("format: 1\npaths: []");
  progress.lessons["01-one"] = {{{"First", {"retry", false}}, {"Second", {"retry", true}}},
                                "Second"};
  progress.lessons["02-two"] = {{{"First", {"tick", true}}, {"Earlier", {"tick", false}}}, "First"};
  progress.lessons["03-three"] = {{{"First", {"an answer that is gone", false}}}, "First"};
  progress.last_lesson = "01-one";
  const std::vector<MissedQuestion> questions = questions_to_review(course, progress);
  REQUIRE(questions.size() == 2);
  CHECK(questions[0].lesson->name == "02-two");
  CHECK(questions[0].page == 1);

  const auto answer = [&](const std::string& response) {
    Player player(short_run());
    SecondTry second(*questions[0].lesson, questions[0].page, progress);
    second.lesson().attach(player);
    REQUIRE(second.lesson().asking() != nullptr);
    CHECK(player.replay().step() == 3);
    second.lesson().choose(response);
    second.find_out();
    CHECK(player.replay().step() == 7);
  };
  Progress expected = progress;
  answer("tick");
  CHECK(progress == expected);
  answer("retry");
  expected.lessons["02-two"].pages["Earlier"].reviewed = true;
  CHECK(progress == expected);
  CHECK(questions_to_review(course, parse_progress(progress_text(progress))).size() == 1);
}

TEST_CASE("every bundled lesson is on a path, and the first path fits its hour") {
  const Course course = Library(LOOPSCOPE_SOURCE_DIR "/lessons").bundled_course();
  REQUIRE(course.paths.size() == 3);
  std::set<const Lesson*> on_a_path;
  for (const LearningPath& path : course.paths) {
    for (const Lesson* lesson : lessons_on(course, &path)) on_a_path.insert(lesson);
  }
  CHECK(on_a_path.size() == course.lessons.size());
  int minutes = 0;
  for (const Lesson* lesson : lessons_on(course, course.paths.data())) minutes += lesson->minutes;
  CHECK(minutes <= 60);
}
