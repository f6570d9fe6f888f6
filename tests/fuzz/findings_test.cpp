#include <doctest/doctest.h>

#include "course/text/lines.h"
#include "model/replay/replay.h"
#include "targets/targets.h"
#include "trace/file.h"

namespace loopscope::fuzz {
namespace {

const std::filesystem::path project = LOOPSCOPE_SOURCE_DIR;

TEST_CASE("the fuzzers' targets take a sound file, and name what is wrong with another") {
  const std::string lesson = read_text(project / "lessons/01-first-timer/lesson.md");
  const std::string trace = read_text(project / "tests/visualizer/runner/format-1.trace");
  CHECK(use_as_lesson(lesson).empty());
  CHECK(use_as_trace(trace).empty());
  CHECK(use_as_trace(lesson) == "the file is not a loopscope trace");
  CHECK(use_as_lesson(trace).ends_with("Save the file as UTF-8."));
}

TEST_CASE("each kind of message from a page is read whole, and refused when cut short") {
  for (const auto& file : std::filesystem::directory_iterator(project / "tests/fuzz/messages")) {
    const std::string message = read_text(file);
    CAPTURE(message);
    CHECK(use_as_message(message).empty());
    CHECK_FALSE(use_as_message(message.substr(0, message.size() - 2)).empty());
  }
}

TEST_CASE("a step about a queue that the base lacks makes no queues") {
  const std::string bytes = read_text(project / "tests/fuzz/findings/missing-queue.trace");
  CHECK(use_as_trace(bytes).empty());
  const Trace trace = read_trace(bytes);
  Replay replay(trace);
  replay.seek(trace.records.size() - 1);
  CHECK(replay.state().base(BaseId{1}).activequeues.size() == 1);
}

}  // namespace
}  // namespace loopscope::fuzz
