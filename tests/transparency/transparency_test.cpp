// A program must get the same results, errors, signals and descriptors whether or not it is
// recorded. Each one in programs/ prints what it gets, and is run plainly and in every way that
// loopscope has. LOOPSCOPE_SEEDS sets how many random sequences of calls there are.
#include <fmt/format.h>

#include <future>
#include <sstream>

#include "visualizer/runner/sample_program.h"

namespace loopscope::testing {
namespace {

std::string output_of(const std::string& command) {
  FILE* pipe = popen((command + " </dev/null").c_str(), "re");
  std::string text;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) text += static_cast<char>(letter);
  const int status = pclose(pipe);
  return status == 0 ? text : fmt::format("{}status {}\n", text, status);
}

// Empty if there is none.
std::string first_difference(const std::string& plain, const std::string& recorded) {
  std::istringstream expected(plain);
  std::istringstream actual(recorded);
  std::string heading;
  for (std::string line, other; expected || actual; line.clear(), other.clear()) {
    std::getline(expected, line);
    std::getline(actual, other);
    if (line != other)
      return fmt::format("in {}\nplain:    {}\nrecorded: {}", heading, line, other);
    if (!line.empty() && std::isalpha(line[0]) != 0) heading = line;
  }
  return {};
}

Trace run_live(const RunSpec& spec) {
  const auto run = start_run(spec);
  run->allow(spec.max_steps);
  while (!run->trace().ending) run->collect(1s);
  return run->trace();
}

void compare_runs(const std::filesystem::path& executable, const Words& arguments) {
  const std::string words = fmt::format("{}", fmt::join(arguments, " "));
  const auto start = [](const std::string& command) {
    return std::async(std::launch::async, output_of, "timeout 600 " + command);
  };
  const auto start_recording = [&](std::string_view clock) {
    return start(fmt::format("'{0}/bin/loopscope' record '{1}' --clock {2} -o '{1}.{2}' -- {3}",
                             LOOPSCOPE_BINARY_DIR, executable.string(), clock, words));
  };
  auto plain_run = start(fmt::format("'{}' {}", executable.string(), words));
  auto real_run = start_recording("real");
  auto virtual_run = start_recording("virtual");

  RunSpec spec{.program = {executable}, .arguments = arguments, .time_limit = 600s};
  const Trace scripted = record_run(spec, Streams::captured);
  spec.clock = Clock::virtual_time;
  const Trace live = run_live(spec);

  const std::string plain = plain_run.get();
  REQUIRE_MESSAGE(plain.ends_with("the end\n"), plain);
  CHECK(first_difference(plain, real_run.get()) == "");
  CHECK(first_difference(plain, virtual_run.get()) == "");
  CHECK(first_difference(plain, text_of(scripted)) == "");
  CHECK(first_difference(plain, text_of(live)) == "");
  CHECK(steps_of_kind(live, Step::turns_abandoned).empty());
}

void compare_builds(const std::string& name, const Words& arguments = {}) {
  const SampleProgram scratch("");
  for (const std::string flags : {"-O0", "-O2 -D_FORTIFY_SOURCE=2"}) {
    INFO(flags);
    const auto executable = scratch.folder / flags.substr(1, 2);
    REQUIRE(output_of(fmt::format("{} -w {} '{}/tests/transparency/programs/{}' -o '{}' -pthread",
                                  name.ends_with(".c") ? "cc" : "c++", flags, LOOPSCOPE_SOURCE_DIR,
                                  name, executable.string())) == "");
    compare_runs(executable, arguments);
  }
}

TEST_CASE("reads, writes and accepts give what the kernel gives") {
  compare_builds("descriptors.c");
}

TEST_CASE("polls, sleeps, timers and signals give what the kernel gives") {
  compare_builds("waits.c");
}

TEST_CASE("threads get what libc gives") {
  compare_builds("threads.c");
  compare_builds("futures.cpp");
}

TEST_CASE("random sequences of calls give what the kernel gives") {
  const char* seeds = std::getenv("LOOPSCOPE_SEEDS");
  compare_builds("sequences.c", {"0", seeds ? seeds : "40"});
}

}  // namespace
}  // namespace loopscope::testing
