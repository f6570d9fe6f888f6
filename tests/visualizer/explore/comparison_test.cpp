#include "explain/comparison.h"

#include "visualizer/runner/sample_program.h"

namespace loopscope::testing {
namespace {

struct Judged {
  Comparison::Result result;
  std::string verdict;
};

// The program rings three times, and then does as `last` says. NEW is whether the engine is modern.
Judged compare(const std::string& last, std::size_t max_steps = 100'000) {
  SampleProgram program(R"(#define NEW (event_get_version()[0] == '2')
  static struct event timer; static struct timeval soon = {0, 1000};
  static void ring(int fd, short what, void* arg) {
    static int rings;
    if (++rings < 3) evtimer_add(&timer, &soon);
  }
  int main() {
    event_init(); evtimer_set(&timer, ring, 0); evtimer_add(&timer, &soon); event_dispatch();)" +
                        last + "}");
  program.spec.max_steps = max_steps;
  program.spec.engine = Engine::classic;
  const Trace classic = program.record();
  program.spec.engine = Engine::modern;
  const Trace modern = program.record();
  const Comparison comparison(classic, modern);
  CHECK(comparison.place_of_difference().has_value() ==
        (comparison.result() == Comparison::Result::different));
  return {comparison.result(), comparison.verdict()};
}

TEST_CASE("two runs are the same only if both were seen to exit alike") {
  CHECK(compare("puts(\"done\");").result == Comparison::Result::same);
  CHECK(compare("abort();").result == Comparison::Result::unknown);
  const Judged cut = compare("for (;;) puts(\"more\");", 1000);
  CHECK(cut.result == Comparison::Result::unknown);
  CHECK(
      cut.verdict.starts_with("The comparison is cut short, after 3 matching callbacks. On both: "
                              "loopscope ends the program at its limit of 1,000 steps"));
}

TEST_CASE("endings and output are compared too") {
  CHECK(compare("if (NEW) abort();").verdict ==
        "The endings differ, after 3 matching callbacks: 1.4 exits with status 0, and 2.1 is ended "
        "by SIGABRT.");
  CHECK(compare(R"(printf("same\nis %d\nsame\n", NEW);)").verdict ==
        R"(The output differs: 1.4 prints "is 0", and 2.1 prints "is 1".)");
  CHECK(compare(R"(if (NEW) fputs("oops", stderr);)").verdict ==
        R"(The output to stderr differs: 1.4 prints no more, and 2.1 prints "oops".)");
}

}  // namespace
}  // namespace loopscope::testing
