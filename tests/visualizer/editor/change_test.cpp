#include "course/check/check.h"
#include "course/format/changed_program.h"
#include "visualizer/course/fixtures.h"

using namespace loopscope;

namespace {

std::string change_page(const std::string& title, const std::string& diff) {
  return "## " + title + "\nkind: change\n```diff program.c\n" + diff + "```\n";
}

}  // namespace

TEST_CASE_FIXTURE(Folder, "each page's change builds on those before, in the program's margin") {
  const Lesson lesson =
      load(with_settings(change_page("A", " first();\n-second();\n+if (a)\n+  other();\n") +
                         change_page("B", "+before();\n first();\n...\n-other();\n+another();\n")));
  CHECK(changed_text(lesson, 0, 1) ==
        "int main(void) {\n  first();\n\n  if (a)\n    other();\n  third();\n}\n");
  CHECK(changed_text(lesson, 0, 2) ==
        "int main(void) {\n  before();\n  first();\n\n  if (a)\n    another();\n  third();\n}\n");
}

TEST_CASE_FIXTURE(Folder, "a change that is not sound is refused, with its line") {
  const auto mistake = [&](const std::string& pages) -> std::string {
    try {
      return check_lesson(
                 load(with_settings(pages)), [](const Lesson&) { return short_run(); }, path)
          .at(0);
    } catch (const Error& error) {
      return error.what();
    }
  };
  CHECK(mistake(change_page("A", "-fourth();\n")) ==
        Contains("lesson.md:8: program.c, as the earlier"));
  CHECK(mistake(change_page("A", " first();\n+first();\n") + change_page("B", "-first();\n")) ==
        Contains("has these lines twice"));
  CHECK(mistake(change_page("A", "+nowhere();\n")) ==
        Contains("a line that the program already has"));
  CHECK(mistake(change_page("A", "first();\n")) == Contains("lesson.md:8: begin this line"));
  CHECK(mistake("## A\n```diff program.c\n-first();\n```\n") == Contains("kind: change"));
  CHECK(mistake("## A\nkind: change\n```diff a.c\n-first();\n```\n") ==
        Contains("is not a file of"));
}

TEST_CASE_FIXTURE(Folder, "check proves a change's answers against the changed program") {
  const auto problems = [&](const std::string& diff) {
    const Lesson lesson = load(
        with_settings("## End\nat: end\n" + change_page("A", diff) +
                      "### Predict\nfact: exit status\nWhat?\n- [x] 7\n  Yes.\n- [ ] 3\n  No.\n"));
    return check_lesson(
        lesson,
        [](const Lesson& one) {
          Trace trace = short_run();
          if (read_text(one.run.program[0]) == Contains("exit(7)")) trace.records.back().value = 7;
          return trace;
        },
        path);
  };
  CHECK(problems("-third();\n+exit(7);\n").empty());
  CHECK(problems("-third();\n").at(0) ==
        Contains("marked right, but in the run \"exit status\" is 3"));
}
