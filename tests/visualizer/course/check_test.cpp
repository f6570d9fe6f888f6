#include "course/check/check.h"

#include "fixtures.h"

using namespace loopscope;

namespace {

struct Checked : Folder {
  std::string problems(
      const std::string& pages,
      const Recorder& record = [](const Lesson&) { return short_run(); }) const {
    std::string all;
    for (const std::string& problem : check_lesson(load(with_settings(pages)), record, path)) {
      all += problem.substr(problem.find("lesson.md")) + "\n";
    }
    return all;
  }
};

std::string question(const std::string& right, const std::string& wrong) {
  return "### Predict\nfact: next 2 callbacks\nWhich?\n- [x] " + right + "\n  Yes.\n- [ ] " +
         wrong + "\n  No.\n";
}

}  // namespace

TEST_CASE_FIXTURE(Checked, "check proves the right answer true and the others false") {
  CHECK(problems("## A\n" + question("tick, retry", "retry, tick")).empty());
  CHECK(problems("## A\n" + question("retry, tick", "tick, retry")) ==
        "lesson.md:9: this answer is marked right, but in the run \"next 2 callbacks\" is tick, "
        "retry.\n"
        "lesson.md:11: this answer is marked wrong, but in the run \"next 2 callbacks\" is tick, "
        "retry.\n");
}

TEST_CASE_FIXTURE(Checked, "a wrong answer cannot be false merely because it is misspelt") {
  CHECK(problems("## A\n" + question("tick, retry", "tick, rety")) ==
        "lesson.md:11: the run has no event named \"rety\". Did you mean \"retry\"?\n");
}

TEST_CASE_FIXTURE(Checked, "every page must have its step, in order") {
  CHECK(problems("## A\nat: third time `tick` is called\n") ==
        Contains("happens 2 times in the whole run"));
  CHECK(problems("## A\nat: `retry` is called\n## B\nat: first time `tick` is called\n") ==
        Contains(":8: no step for \"first time `tick` is called\": that is step 3"));
}

TEST_CASE_FIXTURE(Checked, "a prediction must be settled before the next is asked") {
  CHECK(problems("## A\n" + question("tick, retry", "tick") + "## B\nat: `tick` is called\n" +
                 question("retry, tick", "tick")) == Contains("the run waits at step 3"));
}

TEST_CASE_FIXTURE(Checked, "quoted code must be the real code") {
  CHECK(problems("## A\n```c program.c\nfirst();\nsecond();\n...\n}\n```\n").empty());
  CHECK(problems("## A\n```c sketch\nanything();\n```\n").empty());
  CHECK(problems("## A\nSee:\n\n```c program.c\nfirst();\nthird();\n```\n") ==
        Contains(":10: program.c does not have \"third();\" here"));
  CHECK(problems("## A\n```c program.c\nthird();\n...\nfirst();\n```\n") == Contains(":9: "));
  CHECK(problems("## A\n```c\nfirst();\n```\n") == Contains(":6: name the file"));
  CHECK(problems("## A\n```c other.c\nfirst();\n```\n") == Contains("there is no file"));
}

TEST_CASE_FIXTURE(Checked, "a file that the lesson does not use is reported") {
  write("old notes.txt", "");
  CHECK(problems("## A\n") == Contains("does not use \"old notes.txt\""));
}

TEST_CASE_FIXTURE(Checked, "a program must compile and give the same steps twice") {
  CHECK(problems("## A\n", [](const Lesson&) {
          Trace failed;
          failed.ending = Ending{Ending::Kind::not_built, 0, "program.c:2: oops"};
          return failed;
        }) == "lesson.md:1: the program does not compile:\nprogram.c:2: oops\n");
  int runs = 0;
  CHECK(problems("## A\n", [&](const Lesson&) {
          Trace trace = short_run();
          trace.records[6].time_us += runs++ * 1000;
          return trace;
        }) == Contains("two runs differ at step 6"));
}
