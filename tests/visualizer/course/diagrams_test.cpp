#include "course/check/check.h"
#include "course/playback/route.h"
#include "fixtures.h"

using namespace loopscope;

namespace {

// Step N prints line N.
std::string plot_reading(std::string_view fact, StepIndex step) {
  Trace trace = short_run();
  trace.texts = {"poll: 10 clients, 4 ms, 2 MB\n", "poll: 100 clients, 41 ms, 2 MB\n",
                 "poll: 1000 clients, 400 ms, 6 MB\n"};
  trace.records.resize(1);
  for (std::int64_t text = 0; text < 3; ++text)
    trace.records.push_back({.kind = Step::output, .value = text});
  return read_fact(parse_fact({fact}), trace, 0, step).text;
}

std::string with_calls(const std::string& list) {
  return "---\nformat: 1\ntitle: A test\ncalls: [" + list + "]\n---\n## A\n";
}

}  // namespace

TEST_CASE("a fact of the plot is read from what has been printed so far") {
  CHECK(plot_reading("growth of `poll`", 2) == "10");
  CHECK(plot_reading("growth of `poll`", 3) == "100");
  CHECK(plot_reading("growth of `poll` in MB", 3) == "3");
  CHECK(plot_reading("reach of `poll`", 2) == "100");
}

TEST_CASE("a fact of a line or a unit that the plot lacks is unknown") {
  CHECK(plot_reading("reach of `epoll`", 3) == "unknown");
  CHECK(plot_reading("growth of `poll` in kg", 3) == "unknown");
}

TEST_CASE("calls lists the functions to watch, up to a limit") {
  CHECK(Folder().load(with_calls("Loop::run, tick")).run.watched_functions ==
        std::vector<std::string>{"Loop::run", "tick"});
  std::string many = "f";
  for (int i = 0; i < 24; ++i) many += ", f" + std::to_string(i);
  CHECK_THROWS_WITH((void)Folder().load(with_calls(many)), doctest::Contains("at most 24"));
}

TEST_CASE("check reports a function in calls that the run never calls") {
  const Folder folder;
  const auto problems = [&](const std::string& list) {
    const auto record = [](const Lesson&) {
      Trace trace = short_run();
      trace.records[6].kind = Step::function_entered;
      return trace;
    };
    return check_lesson(folder.load(with_calls(list)), record, folder.path);
  };
  CHECK(problems("timeout_process").empty());
  const std::vector<std::string> found = problems("timeout_process, absent");
  REQUIRE(found.size() == 1);
  CHECK(found[0] == Contains("lists absent, but the run never calls it"));
}
