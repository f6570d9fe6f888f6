#include "answers.h"
#include "course/exercise/proof.h"
#include "course/playback/progress.h"
#include "export/csv.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

const std::filesystem::path sample =
    LOOPSCOPE_SOURCE_DIR "/tests/visualizer/exercises/samples/format-1";

struct SampleCopy : Scratch {
  SampleCopy() { std::filesystem::copy(sample, folder); }

  void edit(const std::string& name, const Edits& edits) const {
    write(name, edited(read_text(sample / name), edits));
  }

  // The first, without the folder.
  [[nodiscard]] std::string problem() const {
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

TEST_CASE_FIXTURE(SampleCopy, "an exercise in format 1 is read, however it was saved") {
  std::string windows = "\xef\xbb\xbf";
  const std::string text = edited(read_text(sample / "exercise.md"),
                                  {{"## Task", "## TASK "}, {"Check: It", "check：It"}});
  for (const Line& line : split_lines(text)) windows.append(line.text).append("\r\n");
  write("exercise.md", windows);
  for (const Exercise& exercise : {load_exercise(sample), load_exercise(folder)}) {
    CHECK(exercise.cover.title == "两声铃 (Two rings)");
    CHECK(plain_text(exercise.task) == "Have ring called at 1 s and at 2 s.");
    CHECK(exercise.hints.size() == 2);
    REQUIRE(exercise.checks.size() == 4);
    CHECK(plain_text(exercise.checks[1].title) == "It is pending again at once");
    CHECK(exercise.scenarios.at(0).expectations[3].bytes == "hii");
  }
}

TEST_CASE_FIXTURE(SampleCopy, "a mistake in an exercise gets its file and line") {
  const auto problem_with = [&](const std::string& name, const Edits& edits) {
    edit(name, edits);
    const std::string found = problem();
    edit(name, {});
    return found;
  };
  CHECK(problem_with("exercise.md", {{"format: 1", "format: 2"}}).starts_with("exercise.md:2:"));
  CHECK(problem_with("exercise.md", {{"## Hint", "## Tip"}})
            .starts_with("exercise.md:16: a section is"));
  CHECK(problem_with("exercise.md", {{"1 s; 2 s", "1 s; soon"}}).starts_with("exercise.md:27:"));
  CHECK(problem_with("exercise.md", {{"1 s; 2 s", "1 s; 3 s"}})
            .starts_with("exercise.md:24: the solution fails"));
  CHECK(problem_with("checks.md", {{"never:", "nevre:"}}).starts_with("checks.md:2:"));
  CHECK(problem_with("checks.md", {{"sleep_begins", "`rign` is freed"}})
            .starts_with("checks.md:1: the run has no event"));
  CHECK(problem_with("program.c", {{"/* again */", "again"}})
            .starts_with("exercise.md:1: the starter does not compile"));
  write("program.c", read_text(sample / "solution.c"));
  CHECK(problem().starts_with("exercise.md:1: the starter passes"));
}

TEST_CASE_FIXTURE(SampleCopy, "a copy without checks runs, but passes nobody") {
  const std::string text = read_text(sample / "exercise.md");
  write("exercise.md", text.substr(0, text.find("## Check")));
  std::filesystem::remove(folder / "checks.md");
  CHECK(Attempt(load_exercise(folder), read_text(sample / "solution.c")).verdict.kind ==
        Verdict::Kind::unchecked);
}

TEST_CASE_FIXTURE(SampleCopy, "scenarios draw the same values every time, and checks use them") {
  write("checks.md", R"(## Scenario: Late
runs: 3
- let start be from 3 s to 3900 ms
- let word be one of "a", "b"
- let spare be from 1 to 9
- let late be start + 2 * 1 s
- at {late}: type {word}
## Check: Seconds
in: late
each: prints "{start}"
times: {every 1 s until start}
)");
  const Exercise exercise = load_exercise(folder);
  REQUIRE(exercise.scenarios.size() == 4);
  const ExerciseScenario& late = exercise.scenarios[1];
  CHECK(late.is_private);
  CHECK(late.name.starts_with("Late (start = 3."));
  CHECK(late.name.find("spare") == std::string::npos);
  CHECK(late.name == load_exercise(folder).scenarios[1].name);
  CHECK(late.name != exercise.scenarios[2].name);
  CHECK(late.run.script.at(0).time >= std::chrono::seconds(5));
  CHECK(late.expectations.back().times->size() == 3);
  CHECK(exercise.scenarios[0].expectations.size() == 2);
}

TEST_CASE_FIXTURE(SampleCopy, "check finds stray files and kept answers that are marked wrongly") {
  std::filesystem::rename(folder / "checks.md", folder / "checks.md.txt");
  CHECK(problem().find("does not use \"checks.md.txt\"") != std::string::npos);
  std::filesystem::rename(folder / "checks.md.txt", folder / "checks.md");
  std::filesystem::create_directory(folder / "wrong");
  write("wrong/same.c", read_text(sample / "solution.c"));
  CHECK(problem().starts_with("wrong/same.c:1: \"same.c\" is wrong, but passes"));
  write("answers.md", "## Right: Nothing\nfrom: starter\n-/* again */\n");
  CHECK(problem().starts_with("answers.md:1: \"Nothing\" is right, but fails"));
}

TEST_CASE("progress in exercises, as the first release saved it, is read") {
  const Progress progress = parse_progress(
      R"({"version": 1, "exercises": {"11-heartbeat": {"file": "/a/heartbeat.c", "hints": 2, "passed": true}}})");
  CHECK(progress.exercises.at("11-heartbeat") == ExerciseProgress{"/a/heartbeat.c", 2, true});
}

TEST_CASE("no cell of the table is a formula, a second row or broken text") {
  CHECK(csv_row({"=1+1", " @a", "\t-2", "＋3", "a=b"}) == "'=1+1,' @a,' -2,'＋3,a=b\n");
  CHECK(csv_row({"张三.c", "a,\"b\"\n=c", "\xff"}) == "张三.c,\"a,\"\"b\"\" =c\",\xef\xbf\xbd\n");
}
