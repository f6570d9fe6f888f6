#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "answers.h"
#include "course/exercise/kept_answers.h"
#include "explain/diagnosis/diagnosis.h"
#include "trace/utf8.h"

using namespace loopscope;
using namespace loopscope::testing;

TEST_CASE("printing just what the solution prints passes no exercise") {
  const ExerciseList list = ExerciseCatalog(data_folder()).bundled();
  REQUIRE(list.exercises.size() >= 24);
  for (const Exercise& exercise : list.exercises) {
    if (exercise.lab) continue;
    const Trace right = Attempt(exercise, read_text(exercise.solution(data_folder()))).trace;
    std::string prints;
    for (const Record& record : right.records) {
      if (record.kind == Step::output)
        prints += fmt::format("fputs(\"{}\", stdout);", escaped_text(right.texts[record.value]));
    }
    CAPTURE(exercise.cover.name);
    CHECK(Attempt(exercise, "#include <stdio.h>\nint main(void) {" + prints + "}").verdict.kind ==
          Verdict::Kind::failed);
  }
}

// The program of a lab on the engine tries it with mistakes, on purpose.
TEST_CASE("no solution gets a finding, but for a slow callback that its task prescribes") {
  const std::set<std::string> slow_by_design{"09-cooling", "16-starvation", "20-metronome"};
  for (const Exercise& exercise : ExerciseCatalog(data_folder()).bundled().exercises) {
    if (exercise.replaces_engine_file()) continue;
    const Marking marking = run_answer(exercise, read_text(exercise.solution(data_folder())));
    std::set<std::string_view> kinds;
    for (const Trace& trace : marking.traces) {
      for (const Finding& finding : diagnose(trace)) kinds.insert(kind_text(finding.pitfall));
    }
    CAPTURE(exercise.cover.name);
    CHECK(fmt::format("{}", fmt::join(kinds, " ")) ==
          (slow_by_design.contains(exercise.cover.name) ? "blocking-callback" : ""));
  }
}

TEST_CASE("every bundled exercise keeps four right and four wrong answers") {
  for (const Exercise& exercise : ExerciseCatalog(data_folder()).bundled().exercises) {
    const std::vector<KeptAnswer> answers = kept_answers(exercise, data_folder());
    CAPTURE(exercise.cover.name);
    CHECK(std::ranges::count(answers, true, &KeptAnswer::is_right) >= 4);
    CHECK(std::ranges::count(answers, false, &KeptAnswer::is_right) >= 4);
  }
}

TEST_CASE("a failure is shown at the scenario and step that went wrong, with the value found") {
  const Attempt soon = from_solution("egg-timer", {{"500000", "500"}});
  check_fails(soon, "It rings once, at 1.5 s", Step::function_entered);
  CHECK(soon.verdict.found == "ring runs at 1.001 s, and should at 1.5 s.");

  const Attempt lucky = from_solution("cancel", {{"event_del(&request->reply);", ""}});
  check_fails(lucky, "An event is left alone while the base points at it", Step::memory_freed);
  CHECK(lucky.verdict.scenario == 2);

  check_fails(from_starter("toaster", {}), "Nothing but the loop ever waits", Step::sleep_begins);
  check_fails(
      from_solution("hang-up", {{"send(fd, text, count,", "send(fd, text + 1, count - 1,"}}),
      "alice gets her echo", Step::client_received);
}

TEST_CASE("points are for what an answer does that the starter does not") {
  const Exercise exercise = ExerciseCatalog(data_folder()).load("heartbeat");
  const std::string starter = exercise.starter(data_folder());
  const std::string solution = read_text(exercise.solution(data_folder()));
  const Verdict baseline = mark_source(exercise, starter, {}).verdict;
  const auto score = [&](const std::string& source) {
    const auto points =
        points_earned(exercise, mark_source(exercise, source, {}).verdict, baseline);
    return std::accumulate(points.begin(), points.end(), 0.0);
  };
  CHECK(score(solution) == 5);
  CHECK(score(starter) == 0);
  CHECK(score("int main(void) {}") == 0);
  CHECK(score("int main(void) { return *(volatile int*)0; }") == 0);
  CHECK(score(edited(solution, {{"puts(\"stop\");", "event_loopexit(&one_second);"}})) == 3);
  CHECK(score(edited(solution, {{"puts(\"stop\");", "*(volatile int*)0 = 0;"}})) == 1);
}

TEST_CASE("a client's failure says what it still lacks, or when it was closed") {
  CHECK(from_solution("length-prefix", {{"while ((last = take_message(c)) == ANSWERED) continue;",
                                         "last = take_message(c);"}})
            .verdict.found.starts_with(R"(alice has received only 4 of 13 bytes (next is "\nc:b)"));
  CHECK(from_solution("long-reply", {{"&patience, &patience", "&(struct timeval){6}, &patience"}})
            .verdict.found.starts_with("alice is disconnected at 7."));
  CHECK(from_solution("long-reply", {{"&patience, &patience", "&patience, &(struct timeval){1}"}})
            .verdict.found.find("The program closed alice's connection at 3 s.") !=
        std::string::npos);
  CHECK(from_solution("missed-edges", {{"n == 0 || errno != EAGAIN",
                                        "n == 0 || errno != EAGAIN || c->sent < c->length"}})
            .verdict.found.ends_with("finds that the program has closed the connection."));
}

TEST_CASE("a lab may bring its own reactor, whose wait is then the loop's") {
  const Exercise lab = ExerciseCatalog(data_folder()).load("lab-reactor");
  CHECK(lab.lab);
  CHECK(lab.file_name() == "reactor.c");
  check_fails(from_solution("lab-reactor", {{"time_to_wait());", "100);"}}),
              "With no timers, the wait has no time limit", Step::poll_resumes);
  CHECK(from_solution("lab-reactor", {{"time_to_wait());", "0);"}}).expected() ==
        "The loop sleeps while there is nothing to do");
}

TEST_CASE("a right run that then crashes does not pass") {
  const Attempt attempt = from_solution("egg-timer", {{"return 0;", "return *(volatile int*)0;"}});
  CHECK(attempt.verdict.kind == Verdict::Kind::crashed);
  CHECK(attempt.blamed().kind == Step::program_ended);
}

TEST_CASE("a compile error names its line") {
  const Attempt attempt = from_starter("egg-timer", {{"event_init();", "event_init(;"}});
  CHECK(attempt.verdict.kind == Verdict::Kind::not_built);
  CHECK(attempt.verdict.found.starts_with("egg-timer.c:13:"));
}
