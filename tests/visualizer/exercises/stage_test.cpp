#include "answers.h"
#include "desktop/grading/grader.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

constexpr std::string_view staged_text = R"(---
format: 1
title: Two words
---
## Task
Print what you are asked for.
## Stage: One
Say one.
## Hint
Use puts.
## Scenario: First
arguments: 1
## Check: It says one
at: prints "one"
points: 2
## Stage: Two
Say two.
## Scenario: Second
arguments: 2
## Check: It says two
at: prints "two"
points: 3
## Check: It does not say one
never: prints "one"
)";

// It does one thing in the first stage's scenario, and another in any other.
std::string answer(const std::string& first, const std::string& second) {
  return "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** words) {\n"
         "if (*words[1] == '1') {" +
         first + "} else {" + second + "}\n}\n";
}

const std::string says_one = "puts(\"one\");";
const std::string says_two = "puts(\"two\");";

struct StagedExercise : Scratch {
  StagedExercise() {
    write("exercise.md", staged_text);
    write("program.c", answer("", ""));
    write("solution.c", answer(says_one, says_two));
  }

  [[nodiscard]] Marks grade(const std::string& source) const {
    const Exercise exercise = load_exercise(folder);
    const Scratch work;
    const std::filesystem::path file = work.write("li.c", source);
    Grader grader(exercise, {}, {work.folder, work.folder});
    const Submission submission{.student = "li", .file = file, .items = {{file, "li.c"}}};
    return marks_from_json(marks_json(grader.grade(submission)));
  }

  // The first, without the folder.
  [[nodiscard]] std::string problem_with(const Edits& edits) const {
    write("exercise.md", edited(std::string(staged_text), edits));
    std::string text;
    try {
      text = check_exercise(load_exercise(folder), run_answer, data_folder()).at(0);
    } catch (const Error& error) {
      text = error.what();
    }
    return text.substr(folder.native().size() + 1);
  }
};

}  // namespace

TEST_CASE_FIXTURE(StagedExercise, "a stage earns its points, whatever happens in the others") {
  const Marks crashes_later = grade(answer(says_one, "abort();"));
  CHECK(crashes_later.result == "crash");
  CHECK(crashes_later.score() == 2);
  CHECK(stages_text(crashes_later)
            .starts_with("[passed]  Stage 1: One (2 of 2)\n[next]    Stage 2: Two (0 of 4)\n"
                         "Work on stage 2 next. Expected: The program does not crash\n"));
  CHECK(feedback_text("", crashes_later).find("[met] Stage 1: It says one (2 of 2)") !=
        std::string::npos);

  const Marks skips_first = grade(answer("", says_two));
  CHECK(skips_first.score() == 4);
  CHECK(skips_first.next_stage() == 1);
}

TEST_CASE_FIXTURE(StagedExercise, "a part of a stage earns nothing, and nor does a compile error") {
  CHECK(grade(answer("", says_two + says_one)).score() == 0);
  CHECK(stages_text(grade("int main(")) ==
        "[not run] Stage 1: One (0 of 2)\n[not run] Stage 2: Two (0 of 4)\n");
}

TEST_CASE_FIXTURE(StagedExercise,
                  "private scenarios join their stage, and are kept from a platform") {
  write("checks.md", "## Stage: one\n## Scenario: Secret\narguments: 3\n");
  const Exercise exercise = load_exercise(folder);
  REQUIRE(exercise.scenarios.size() == 3);
  CHECK(exercise.scenarios[1].name == "Secret");
  CHECK(exercise.scenarios[1].expectations.size() == 1);

  const Marks marks = grade(answer(says_one, says_two));
  CHECK(marks.score() == 4);
  CHECK(gradescope_json(marks).find("[next]    Stage 1: One") != std::string::npos);
  CHECK(gradescope_json(marks).find("Secret") == std::string::npos);
}

TEST_CASE_FIXTURE(StagedExercise, "a mistake in the stages gets its file and line") {
  CHECK(problem_with({{"## Stage: One\n", ""}}).starts_with("exercise.md:15: a check or a scen"));
  CHECK(problem_with({{"Stage: Two", "Stage: one"}}).starts_with("exercise.md:16: two stages"));
  CHECK(problem_with({{"## Scenario: Second\narguments: 2\n", ""}})
            .starts_with("exercise.md:16: give this stage"));
  CHECK(problem_with({{"points: 3", "in: First"}})
            .starts_with("exercise.md:20: no scenario's title in this stage"));
  CHECK(problem_with({{"at: prints \"two\"", "at: end"}})
            .starts_with("exercise.md:16: the starter passes this stage"));

  write("answers.md", "## Wrong: Half\npasses: 2\n-puts(\"two\");\n");
  CHECK(problem_with({}) == "answers.md:1: \"Half\" should pass the stages [2], but passes [1].");
  write("checks.md", "## Check: It ends\nat: end\n");
  CHECK(problem_with({}).starts_with("checks.md:1: this is in no stage"));
}
