// The account that every run gets, and the words of the symptoms.
#include <csignal>

#include "diagnosis/runs.h"
#include "visualizer/runner/sample_program.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

Trace virtual_run(const std::string& variant) {
  return record_run({.program = {diagnosis_folder / "variants" / variant},
                     .clock = Clock::virtual_time,
                     .time_limit = 60s},
                    Streams::captured);
}

Words account_of(const Trace& trace, std::size_t steps = SIZE_MAX) {
  Diagnosis diagnosis(trace);
  diagnosis.read(steps);
  Words texts;
  for (const AccountEntry& entry : diagnosis.account()) texts.push_back(entry.text);
  return texts;
}

}  // namespace

TEST_CASE("an account says why the loop returned, where the time went and what was left") {
  SampleProgram program(R"(static struct event later;
  static void pause_briefly(int fd, short what, void* arg) { usleep(20000); }
  int main() {
    int ends[2]; pipe(ends); write(ends[1], "hello", 5);
    event_init(); evtimer_set(&later, pause_briefly, 0); event_add(&later, &(struct timeval){9, 0});
    event_once(-1, EV_TIMEOUT, pause_briefly, 0, &(struct timeval){0, 100000});
    usleep(5000); event_loopexit(&(struct timeval){0, 295000});
    event_dispatch(); return 3;
  })");
  program.spec.clock = Clock::virtual_time;
  const Trace trace = program.record();
  const Words account = account_of(trace);
  REQUIRE(account.size() == 3);
  CHECK(account[0].starts_with("The program exits with status 3."));
  CHECK(says(account[0], "because of loopexit at sample.c:"));
  // 1.4 chooses its wait by the time from before the callback, and so oversleeps by 20 ms.
  CHECK(account[1].starts_with("320 ms on the virtual clock"));
  CHECK(says(account[1], "295 ms in 2 waits, 20 ms in 1 callback and 5 ms blocked elsewhere"));
  CHECK(account[1].ends_with("Busiest: pause_briefly (1 call, 20 ms)."));
  CHECK(account[2] == "Pending: pause_briefly. Unread: 5 bytes at fd 3.");
  CHECK(diagnose(trace).empty());
  CHECK(account_of(trace, 5)[0].starts_with("The program has not ended yet."));
}

TEST_CASE("a server that is stopped while it waits for the outside world has not hung") {
  SampleProgram program(R"(static void never(int fd, short what, void* arg) {}
  int main() { event_init(); event_once(0, EV_READ, never, 0, 0); event_dispatch(); })");
  program.spec.clock = Clock::virtual_time;
  CHECK(summary_of(program.record()) == "");
  program.spec.script = {{.action = {.kind = Action::Kind::signal, .number = SIGINT}, .time = 5s}};
  const Trace trace = program.record();
  CHECK(says(account_of(trace)[0], "sleeps in epoll_wait with no time limit, for never"));
  CHECK(summary_of(trace) == "");
}

TEST_CASE("a crash is told with its callback, and with what was freed before it") {
  const std::string text = diagnose(virtual_run("crash.freed.c")).at(0).text;
  CHECK(says(text, "SIGSEGV"));
  CHECK(says(text, "in the callback count"));
  CHECK(says(text, "the program freed the event nothing at crash.freed.c:"));
}

TEST_CASE("a deadlock names each thread, and whose lock it waits for") {
  const std::string text = diagnose(virtual_run("hang.lock_order.virtual.c")).at(0).text;
  CHECK(says(text, "The main thread waits for a lock, which thread 1 holds"));
  CHECK(says(text, "Thread 1 waits for a lock, which the main thread holds"));
}

TEST_CASE("a callback that blocks is told by the call that it made, and is not also a hang") {
  SampleProgram program(R"(#include <sys/socket.h>
  static void receive(int fd, short what, void* arg) { char byte; recv(*(int*)arg, &byte, 1, 0); }
  int main() {
    int ends[2]; socketpair(AF_UNIX, SOCK_STREAM, 0, ends); event_init();
    event_once(-1, EV_TIMEOUT, receive, ends, 0); event_loopexit(&(struct timeval){1, 0});
    event_dispatch();
  })");
  program.spec.clock = Clock::virtual_time;
  const std::vector<Finding> findings = diagnose(program.record());
  REQUIRE(findings.size() == 1);
  CHECK(says(findings[0].text, "blocks in recv"));
}
