#include <algorithm>
#include <csignal>

#include "runner/collect/symbols.h"
#include "sample_program.h"
#include "trace/call_stack.h"
#include "trace/error.h"
#include "trace/program_words.h"

namespace loopscope::testing {
namespace {

Words stack_of(const Trace& trace, const Record& record) {
  Words frames;
  for (const PlaceId id : call_stack(trace, record)) {
    const Place& place = trace.place(id);
    if (place.in_program) frames.push_back(place.function + ':' + std::to_string(place.line));
  }
  return frames;
}

TEST_CASE("output is a step at the line that printed it, and the trace holds that source") {
  const Trace trace = SampleProgram(R"(static void tick(int fd, short what, void* arg) {
    printf("one "); printf("line\n");
    fputs("\xff oops\n", stderr);
  }
  int main() {
    event_init(); event_once(-1, EV_TIMEOUT, tick, 0, 0);
    event_dispatch();
    return write(1, "end", 3);
  })")
                          .record();
  const auto printed = steps_of_kind(trace, Step::output);
  REQUIRE(printed.size() == 3);
  CHECK(text_of(trace) == "one line\n\xff oops\nend");
  CHECK(stack_of(trace, printed[0]) == Words{"main:7", "tick:2"});
  CHECK(printed[1].index == 2);
  CHECK(stack_of(trace, printed[2]) == Words{"main:8"});
  CHECK(trace.records.front().kind == Step::program_started);
  CHECK(trace.records.back().kind == Step::program_ended);
  CHECK(trace.records.back().value == 3);
  for (std::size_t file = 1; file < trace.files.size(); ++file)
    CHECK(!trace.files[file].text.empty());
}

TEST_CASE("a call stack has every function of the program that led to the step") {
  const Trace trace = SampleProgram(R"(static void inner(void) { puts("deep"); }
  static void outer(void) { inner(); }
  static void tick(int fd, short what, void* arg) { outer(); }
  static void serve(void) { event_once(-1, EV_TIMEOUT, tick, 0, 0); event_dispatch(); }
  int main() { event_init(); serve(); })")
                          .record();
  CHECK(stack_of(trace, steps_of_kind(trace, Step::output).at(0)) ==
        Words{"main:5", "serve:4", "tick:3", "outer:2", "inner:1"});
}

TEST_CASE("twins are told apart, and an event is the same one until its memory is gone") {
  const Trace trace = SampleProgram(R"(static void cb(int fd, short what, void* arg) {}
  static void local(const char* name) { struct event ev; loopscope_name(&ev, name); evtimer_set(&ev, cb, 0); }
  int main() {
    static struct event a, b, c, d;
    event_init();
    evtimer_set(&a, cb, 0); evtimer_set(&a, cb, 0);
    event_set(&b, 0, EV_READ, cb, 0); signal_set(&c, SIGTERM, cb, 0);
    evtimer_set(&d, cb, 0); loopscope_name(&d, "after");
    for (int i = 0; i < 2; i++) { struct event* e = malloc(sizeof *e); evtimer_set(e, cb, 0); free(e); }
    local("first"); local("second");
    struct event mine;
    loopscope_name(&mine, "mine"); evtimer_set(&mine, cb, 0);
    evtimer_set(&mine, cb, 0);
  })")
                          .record();
  CHECK(events_of(trace, Step::event_set) == Words{"ev_signal", "cb", "cb", "cb (fd 0)",
                                                   "cb (SIGTERM)", "after", "cb#3", "cb#4", "first",
                                                   "second", "mine", "mine"});
  CHECK(events_of(trace, Step::memory_freed) == Words{"cb#3", "cb#4", "first"});
}

TEST_CASE("busy threads in a storm of signals lose no step when the program is killed") {
  SampleProgram program(R"(static void nothing(int fd, short what, void* arg) {}
  static void* spin(void* unused) { for (struct event_base* base = event_base_new();;) event_base_loop(base, EVLOOP_NONBLOCK); }
  static void* storm(void* unused) {
    for (int i = 0; i < 2000; i++) kill(getpid(), SIGUSR1);
    puts("last"); raise(SIGKILL); return 0;
  }
  int main() {
    struct event ev; pthread_t thread;
    for (int fd = 3; fd < 100; fd++) close(fd);
    event_init(); signal_set(&ev, SIGUSR1, nothing, 0); signal_add(&ev, 0);
    pthread_create(&thread, 0, spin, 0); pthread_create(&thread, 0, storm, 0);
    event_dispatch();
  })");
  program.spec.clock = Clock::real;
  program.spec.max_steps = most_steps;
  const Trace trace = program.record();
  CHECK(trace.ending->code == SIGKILL);
  CHECK(text_of(trace) == "last\n");
}

TEST_CASE("a lone thread that nobody manages loses no step to its own signal handler") {
  SampleProgram program(R"(#include <sys/time.h>
  static long rings;
  static void tick(int fd, short what, void* arg) {}
  static void ring(int fd, short what, void* arg) { rings++; }
  int main() {
    static struct event busy, alarm;
    event_init(); evtimer_set(&busy, tick, 0); signal_set(&alarm, SIGALRM, ring, 0); signal_add(&alarm, 0);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, 0);
    for (int i = 0; i < 20000; i++) {
      for (int j = 0; j < 4; j++) { event_active(&busy, EV_READ, 1); event_del(&busy); }
      event_loop(EVLOOP_NONBLOCK);
    }
    signal(SIGALRM, SIG_IGN); event_loop(EVLOOP_NONBLOCK);
    return rings % 256;
  })");
  program.spec.clock = Clock::real;
  program.spec.max_steps = most_steps;
  const Trace trace = record_run(program.spec, Streams::passed_through);
  REQUIRE(trace.ending->kind == Ending::Kind::exited);
  CHECK(std::ranges::count(events_of(trace, Step::activated), "tick") == 80'000);
  const auto rings = std::ranges::count(events_of(trace, Step::callback), "ring");
  CHECK(rings > 0);
  CHECK(rings % 256 == trace.ending->code);
  CHECK(std::ssize(steps_of_kind(trace, Step::signal_counted)) >= rings);
}

TEST_CASE("C++ callbacks have plain names, and cout has its line") {
  const Trace trace = SampleProgram(R"(#include <iostream>
  namespace { struct Server { static void on_tick(int, short, void*) { std::cout << "n=" << 1 << '\n'; } }; }
  int main() {
    event_init(); event a, b; timeval now{}, later{1, 0};
    evtimer_set(&a, Server::on_tick, nullptr); evtimer_add(&a, &now);
    evtimer_set(&b, [](int, short, void*) {}, nullptr); evtimer_add(&b, &later);
    event_dispatch();
  })",
                                    "sample.cpp")
                          .record();
  CHECK(events_of(trace, Step::callback) == Words{"Server::on_tick", "lambda in main"});
  CHECK(stack_of(trace, steps_of_kind(trace, Step::output).at(0)) ==
        Words{"main:7", "Server::on_tick:2"});
  CHECK(plain_function_name("on_read.constprop.0") == "on_read");
  CHECK(plain_function_name("_Z5greetPZL5greetiE16_ZL5greeti.Frame.actor") == "greet");
  CHECK(plain_function_name("_Z4callIiEvisPv") == "call");
}

TEST_CASE("a program that ends badly keeps its steps, and the end says how") {
  SampleProgram program(R"(int main(int count, char** words) {
    event_init(); puts("before");
    if (!strcmp(words[1], "crash")) *(volatile int*)0 = 1;
    if (!strcmp(words[1], "kill")) raise(SIGKILL);
    if (!strcmp(words[1], "spin")) for (;;) event_loop(EVLOOP_NONBLOCK);
    if (!strcmp(words[1], "hang")) for (;;);
    pause();
  })");
  const auto run = [&](const char* how) {
    program.spec.arguments = {how};
    Trace trace = program.record();
    CHECK(text_of(trace) == "before\n");
    return trace;
  };
  const Trace crashed = run("crash");
  CHECK(crashed.ending->code == SIGSEGV);
  CHECK(stack_of(crashed, crashed.records.back()) == Words{"main:3"});
  CHECK(run("kill").records.back().value == 128 + SIGKILL);
  program.spec.max_steps = 100'000;
  const Trace spun = run("spin");
  CHECK(spun.ending->kind == Ending::Kind::step_limit);
  CHECK(spun.records.size() == 100'000);
  CHECK(run("wait").ending->reason == Ending::Reason::stuck);
  program.spec.clock = Clock::real;
  CHECK(run("wait").ending->reason == Ending::Reason::stuck);
  program.spec.time_limit = 2s;
  CHECK(reason_text(*run("hang").ending) == "it is still running after 2 s");
}

TEST_CASE("a flood of output is kept up to the limit, and the program runs on") {
  const Trace trace = SampleProgram(R"(int main() {
    static char block[1 << 20];
    for (int i = 0; i < 40; i++) fwrite(block, 1, sizeof block, stdout);
    event_init();
  })")
                          .record();
  CHECK(text_of(trace).size() == 16 << 20);
  CHECK(steps_of_kind(trace, Step::output_limit).size() == 1);
  CHECK(steps_of_kind(trace, Step::base_new).size() == 1);
}

TEST_CASE("a forked child stays out of the trace, and does not outlive the run") {
  const Trace trace = SampleProgram(R"(int main() {
    event_init();
    if (fork() == 0) { event_init(); _exit(0); }
    wait(0);
    pid_t stray = fork();
    if (stray == 0) { setsid(); for (;;) pause(); }
    printf("%d\n", stray);
  })")
                          .record();
  CHECK(steps_of_kind(trace, Step::forked).size() == 2);
  CHECK(steps_of_kind(trace, Step::base_new).size() == 1);
  CHECK(!std::filesystem::exists("/proc/" + std::to_string(std::stoi(text_of(trace)))));
}

TEST_CASE("a program under ASan, or with a clock of its own, is recorded") {
  SampleProgram program(
      R"(int clock_gettime(clockid_t id, struct timespec* t) { *t = (struct timespec){7, 0}; return 0; }
  static void tick(int fd, short what, void* ev) { puts("tick"); free(ev); }
  int main() {
    struct event_base* base = event_init(); struct timeval now = {0, 0};
    struct event* ev = malloc(sizeof *ev); evtimer_set(ev, tick, ev); evtimer_add(ev, &now);
    event_dispatch(); event_base_free(base);
  })");
  program.spec.compiler_flags = {"-fsanitize=address"};
  const Trace trace = program.record();
  CHECK(text_of(trace) == "tick\n");
  CHECK(events_of(trace, Step::memory_freed) == Words{"tick"});
  CHECK(events_of(trace, Step::callback_returned) == Words{"tick"});
}

TEST_CASE("what cannot be run is refused with its cause") {
  const Trace trace = record_run(SampleProgram("int main() { nonsense }").spec, Streams::captured);
  CHECK(trace.ending->kind == Ending::Kind::not_built);
  CHECK(trace.ending->detail.find("nonsense") != std::string::npos);
  CHECK_THROWS_WITH_AS(start_run({.program = {"missing.c"}}),
                       "cannot read missing.c: No such file or directory", Error);
}

}  // namespace
}  // namespace loopscope::testing
