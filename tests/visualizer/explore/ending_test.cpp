#include <csignal>

#include "model/replay/replay.h"
#include "trace/file.h"
#include "trace/program_words.h"
#include "visualizer/runner/sample_program.h"

namespace loopscope::testing {
namespace {

TEST_CASE("a program that dies in its sleep ends at its own time, and is asleep no longer") {
  SampleProgram program(R"(static void never(int fd, short what, void* arg) {}
  int main() {
    struct timeval later = {100, 0};
    struct itimerval soon = {{0, 0}, {0, 50000}};
    event_init(); event_once(-1, EV_TIMEOUT, never, 0, &later);
    setitimer(ITIMER_REAL, &soon, 0); event_dispatch();
  })");
  for (const Clock clock : {Clock::real, Clock::virtual_time}) {
    program.spec.clock = clock;
    const Trace trace = program.record();
    CHECK(trace.ending->code == SIGALRM);
    CHECK(trace.records.back().time() >= 50ms);
    if (clock == Clock::virtual_time) CHECK(trace.records.back().time() == 50ms);

    Replay replay(trace);
    replay.seek(trace.records.size() - 1);
    CHECK(replay.state().ended);
    CHECK_FALSE(replay.state().base(replay.state().stepping).loop.asleep);
  }
}

TEST_CASE("a saved trace has its reason and its gaps as values") {
  const Trace trace = read_trace(trace_bytes(SampleProgram(R"(int main() {
    event_init();
    if (!fork()) event_init(), event_loopexit(0), event_dispatch(), _exit(0);
    wait(0); pause();
  })")
                                                 .record()));
  CHECK(trace.ending->reason == Ending::Reason::stuck);
  CHECK(trace.ending->detail.empty());
  CHECK(trace.gaps == std::set{Gap::childs_loop});
  CHECK(missed_parts(trace) ==
        Words{"loopscope ends the program: it waits for something that can never happen.",
              "A child process ran a loop that was not recorded."});
}

}  // namespace
}  // namespace loopscope::testing
