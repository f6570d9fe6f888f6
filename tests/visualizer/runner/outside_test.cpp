#include <algorithm>
#include <csignal>

#include "sample_program.h"

namespace loopscope::testing {
namespace {

using Kind = Action::Kind;
const Action usr1{.kind = Kind::signal, .number = SIGUSR1};

const std::string signal_counter =
    R"(static void got(int fd, short what, void* arg) { puts("got"); }
int main() {
  static struct event ev; event_init(); signal_set(&ev, SIGUSR1, got, 0); signal_add(&ev, 0);
  event_loop(EVLOOP_ONCE); event_loop(EVLOOP_NONBLOCK);
})";

const std::string listening = R"(static int listening(void) {
  int fd = socket(AF_INET, SOCK_STREAM, 0);
  struct sockaddr_in any_port = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  bind(fd, (void*)&any_port, sizeof any_port); listen(fd, 8); return fd; }
)";

std::ptrdiff_t first_of(const Trace& trace, Step kind) {
  return std::ranges::find_if(trace.records,
                              [kind](const Record& one) { return one.kind == kind; }) -
         trace.records.begin();
}

TEST_CASE("signals arrive one by one, inside the wait or just before it, the same at any speed") {
  SampleProgram program(signal_counter);
  for (int i = 0; i < 3; ++i) program.at(100ms, usr1);
  const Trace inside = program.record();
  CHECK(text_of(inside) == "got\ngot\ngot\n");
  CHECK(first_of(inside, Step::outside_action) == first_of(inside, Step::wait_begins) + 1);
  CHECK(steps_of_kind(inside, Step::outside_action).at(0).time() == 100ms);
  CHECK(step_to_end(*start_run(program.spec)).records == inside.records);

  program.spec.script = {{.action = usr1, .time = 100ms, .before_wait = true}};
  const Trace before = program.record();
  CHECK(text_of(before) == "got\n");
  CHECK(first_of(before, Step::outside_action) < first_of(before, Step::wait_begins));
}

TEST_CASE("what the user did live can be played again as a script") {
  SampleProgram program(signal_counter);
  const auto run = start_run(program.spec);
  step_to(*run, Step::wait_begins);
  run->act(usr1);
  run->act(usr1);
  const Trace& live = step_to_end(*run);
  CHECK(text_of(live) == "got\ngot\n");
  program.spec.script = live.actions;
  CHECK(program.record().records == live.records);
}

TEST_CASE("a live program sleeps until the user acts, and a signal then gives EINTR") {
  SampleProgram program(R"(static void nothing(int number) {}
  int main() {
    char line[80]; sigaction(SIGUSR1, &(struct sigaction){.sa_handler = nothing}, 0);
    printf("%d\n", read(0, line, 80) < 0 && errno == EINTR);
    while (fgets(line, 80, stdin)) fputs(line, stdout);
  })");
  for (const Clock clock : {Clock::real, Clock::virtual_time}) {
    program.spec.clock = clock;
    const auto run = start_run(program.spec);
    step_to(*run, Step::read_blocks);
    run->allow(100);
    run->collect(50ms);
    CHECK(run->status() == LiveRun::Status::running);
    run->act(usr1);
    while (text_of(run->trace()).empty()) REQUIRE(step_once(*run));
    run->act({.kind = Kind::input_line, .text = "你好 %s"});
    run->act({.kind = Kind::close_input});
    CHECK(text_of(step_to_end(*run)) == "1\n你好 %s\n");
  }
}

TEST_CASE("on the real clock, input reaches a program in scanf, marked as not repeatable") {
  SampleProgram program(R"(int main() { int number = 0; scanf("%d", &number); return number; })");
  program.spec.clock = Clock::real;
  program.at(10ms, {.kind = Kind::input_line, .text = "7"});
  const Trace trace = program.record();
  CHECK(trace.ending->code == 7);
  CHECK(static_cast<Outcome>(steps_of_kind(trace, Step::outside_action).at(0).index) ==
        Outcome::unrepeatable);
}

TEST_CASE("a blocking server makes its second client wait for the first") {
  SampleProgram program(listening + R"(int main() {
    int server = listening(); char data[64];
    for (int i = 0; i < 2; i++) {
      int client = accept(server, 0, 0);
      write(client, data, read(client, data, sizeof data)); close(client);
    }
  })");
  program.at(10ms, {.kind = Kind::client_connect, .client = "slow"});
  program.at(20ms, {.kind = Kind::client_connect, .client = "quick"});
  program.at(30ms, {.kind = Kind::client_send, .client = "quick", .text = "B"});
  program.at(40ms, {.kind = Kind::client_send, .client = "nobody", .text = "C"});
  program.at(900ms, {.kind = Kind::client_send, .client = "slow", .text = "A"});
  const Trace trace = program.record();
  CHECK(text_of(trace, Step::client_received) == "AB");
  CHECK(steps_of_kind(trace, Step::accept_resumes).at(0).time() == 10ms);
  CHECK(steps_of_kind(trace, Step::read_resumes).at(0).time() == 900ms);
  CHECK(static_cast<Outcome>(steps_of_kind(trace, Step::outside_action).at(3).index) ==
        Outcome::not_connected);
  CHECK(steps_of_kind(trace, Step::client_saw_close).size() == 2);
}

TEST_CASE("a client that stops sending gives all its bytes and then 0, and still gets a reply") {
  SampleProgram program(listening + R"(int main() {
    char data[999]; int n, total = 0, client = accept(listening(), 0, 0);
    sleep(1);
    while ((n = read(client, data, sizeof data)) > 0) total += n;
    dprintf(client, "%d", total); sleep(1);
  })");
  program.at(10ms, {.kind = Kind::client_connect});
  program.at(20ms, {.kind = Kind::client_send, .text = std::string(500'000, 'x')});
  program.at(20ms, {.kind = Kind::client_end_stream});
  program.at(30ms, {.kind = Kind::client_send, .text = "late"});
  const Trace trace = program.record();
  CHECK(text_of(trace, Step::client_received) == "500000");
  CHECK(static_cast<Outcome>(steps_of_kind(trace, Step::outside_action).back().index) ==
        Outcome::stream_is_ended);
}

TEST_CASE("a client that stalls blocks the writer until it reads again, the same at any speed") {
  SampleProgram program(listening + R"(int main() {
    static char data[300000]; int client = accept(listening(), 0, 0);
    write(client, data, sizeof data); return read(client, data, 1);
  })");
  program.at(10ms, {.kind = Kind::client_connect});
  program.at(10ms, {.kind = Kind::client_stall});
  program.at(500ms, {.kind = Kind::client_resume});
  program.at(600ms, {.kind = Kind::client_hang_up});
  const Trace trace = program.record();
  CHECK(steps_of_kind(trace, Step::write_resumes).at(0).time() == 500ms);
  CHECK(text_of(trace, Step::client_received).size() == 300'000);
  CHECK(trace.ending->code == 0);
  const auto run = start_run(program.spec);
  step_to(*run, Step::write_blocks);
  usleep(300'000);  // longer than the kernel's own timers
  CHECK(step_to_end(*run).records == trace.records);
  CHECK(run->trace().texts == trace.texts);
}

}  // namespace
}  // namespace loopscope::testing
