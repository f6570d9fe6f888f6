// Programs that behave badly. Each run must end with its cause, and keep the steps before it.
#include <csignal>

#include "sample_program.h"
#include "trace/file.h"

namespace loopscope::testing {
namespace {

TEST_CASE("a program that writes over the trace's memory is stopped, and told so") {
  SampleProgram program(R"(int main(int count, char** words) {
    char line[500]; unsigned char *start = 0, *end = 0;
    FILE* maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps))
      if (strstr(line, "memfd:loopscope")) sscanf(line, "%p-%p", &start, &end);
    event_init(); puts("before"); getchar();
    if (!strcmp(words[1], "start")) end = start + 1024;
    if (!strcmp(words[1], "rest")) start += 4096;
    for (; start < end; start++) *start = count > 2 ? atoi(words[2]) : rand();
    if (!strcmp(words[1], "rest")) for (;;) event_loop(EVLOOP_NONBLOCK), usleep(100);
    event_dispatch(); puts("after");
  })");
  program.spec.clock = Clock::real;
  program.at(1ms, {.kind = Action::Kind::input_line, .text = "go"});
  for (const char* part : {"all", "start", "rest"}) {
    for (const Words& byte : {Words{"0"}, Words{"1"}, Words{"255"}, Words{}}) {
      program.spec.arguments = byte;
      program.spec.arguments.emplace(program.spec.arguments.begin(), part);
      CAPTURE(program.spec.arguments.front());
      CAPTURE(program.spec.arguments.back());
      const Trace trace = read_trace(trace_bytes(program.record()));
      CHECK(trace.ending->reason == Ending::Reason::channel_overwritten);
      CHECK(text_of(trace).starts_with("before\n"));
    }
  }
}

TEST_CASE("a program that closes every descriptor is recorded to its end") {
  const Trace trace = SampleProgram(R"(static void tick(int fd, short what, void* arg) {}
  int main() {
    puts("before");
    for (int fd = 0; fd < 1024; fd++) close(fd);
    struct timeval later = {1, 0};
    event_init(); event_once(-1, EV_TIMEOUT, tick, 0, &later); event_dispatch();
    return 5;
  })")
                          .record();
  CHECK(text_of(trace) == "before\n");
  CHECK(events_of(trace, Step::callback) == Words{"tick"});
  CHECK(trace.ending->code == 5);
}

TEST_CASE("in a storm of signals a paused program stays put, and still takes single steps") {
  SampleProgram program(R"(static void caught(int signal, short what, void* arg) {
    static int calls;
    if (++calls == 20) event_loopbreak();
  }
  int main() {
    struct event ev; pid_t parent = getpid();
    event_init(); signal_set(&ev, SIGUSR1, caught, 0); signal_add(&ev, 0);
    if (fork() == 0) while (kill(parent, SIGUSR1) == 0) usleep(200);
    event_dispatch(); puts("done"); _exit(0);
  })");
  program.spec.clock = Clock::real;
  const auto run = start_run(program.spec);
  step_to(*run, Step::forked);
  for (int step = 0; step < 200 && step_once(*run); ++step) {
    const std::size_t shown = run->trace().records.size();
    usleep(1000);
    run->collect({});
    // A handler that interrupts the writing of a step cannot wait, and may add a few.
    if (!run->trace().ending) REQUIRE(run->trace().records.size() <= shown + 4);
  }
  run->allow(most_steps);
  while (!run->trace().ending) run->collect(1s);
  CHECK(events_of(run->trace(), Step::callback) == Words(20, "caught"));
  CHECK(text_of(run->trace()) == "done\n");
}

}  // namespace
}  // namespace loopscope::testing
