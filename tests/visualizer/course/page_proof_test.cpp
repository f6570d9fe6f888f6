#include "ui/screens/lesson/page_proof.h"

#include <fmt/ranges.h>

#include "course/problems/typed_answer.h"
#include "desktop/files/arguments.h"
#include "desktop/window/system_fonts.h"
#include "fixtures.h"

using namespace loopscope;

namespace {

// What is wrong with these pages, about the run of the first bundled lesson.
std::string faults_of(const std::string& page_text) {
  static const Trace trace = trace_of(load_lesson(LOOPSCOPE_SOURCE_DIR "/lessons/01-first-timer"));
  const auto problems = prove_pages(
      lesson_of(page_text), {}, {}, [](const Lesson&) { return trace; }, find_system_fonts());
  return fmt::format("{}", fmt::join(problems, "\n"));
}

}  // namespace

TEST_CASE("what a page names must be in the window") {
  const std::string page = "## A\nat: wait begins\n";
  CHECK(faults_of(page + "panels: heap\nshows: 1 s\n`ring` is in the **Timer heap**.\n") == "");
  CHECK(faults_of(page + "panels: queues\n`ring` waits.\n") ==
        Contains("md:5: this page names `ring`"));
  CHECK(faults_of(page + "panels: heap\nSee **Flags**.\n") == Contains("focus: flags"));
  CHECK(faults_of(page + "shows: 77 s\n") == Contains("\"77 s\" is not in sight"));
  CHECK(faults_of(page + "panels: heap\nlabels: ring = top | [0] = slot\n") == "");
  CHECK(faults_of(page + "labels: fd 9 = handle\n") == Contains("begins with \"fd 9\""));
}

TEST_CASE("what a page says to press must be there, and do what the page says") {
  CHECK(faults_of(
            "## A\nat: `ring` is due\nreaches: `ring` is called\nPress **Step** until then.\n") ==
        "");
  CHECK(faults_of("## A\nat: `ring` is due\nreaches: `ring` is called\nPress **Step**.\n") ==
        Contains("does not reach"));
  CHECK(faults_of("## A\nat: end\nPress **Over**.\n") == Contains("the run ends there"));
  CHECK(faults_of("## A\nPress **Why did this run?**\n") == Contains("not in sight"));
  CHECK(faults_of("## A\nat: wait begins\nClick `ring`, then **Why has this not run?**\n") == "");
}

TEST_CASE("a table has cells, and bold works beside Chinese punctuation") {
  const Prose prose =
      lesson_of("## A\n**注意：**一次\n\n| a | b |\n|---|---|\n| c | |\n").pages[0].prose;
  REQUIRE(prose.size() == 3);
  CHECK(prose[0].spans == std::vector<Span>{{.text = "注意：", .strong = true}, {.text = "一次"}});
  CHECK(prose[1].cells == std::vector<std::size_t>{0, 1});
  CHECK(faults_of("## A\n| a | b |\n|---|---|\n| c | |\n| | d |\n") == "");
}

TEST_CASE("a time is taken as people type it") {
  for (const char* text :
       {"340", "340.0", " 340 MS", "0.34 s", "３４０", "０。３４秒", "340,000 us"})
    CHECK_MESSAGE(time_typed(text) == Micros{340'000}, std::string(text));
  CHECK(time_typed("1,000") == Micros{1'000'000});
  for (const char* text : {"", "0,34", "1,00", "-1", "3 4", "1.2.3", "soon", "1e9", "."})
    CHECK_MESSAGE(!time_typed(text), std::string(text));
}
