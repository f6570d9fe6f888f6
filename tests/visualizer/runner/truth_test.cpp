// What the steps say of programs that do unusual things.
#include "explain/diagnosis/diagnosis.h"
#include "sample_program.h"
#include "trace/call_stack.h"
#include "trace/words.h"

namespace loopscope::testing {
namespace {

void check_all_is_left(const Trace& trace) {
  Replay replay(trace);
  replay.seek(trace.records.size() - 1);
  CHECK(replay.state().bases.at(1).loop.depth == 0);
  CHECK(!replay.state().bases.at(1).loop.asleep);
  for (const ThreadState& thread : replay.state().threads) CHECK(thread.callbacks.empty());
  CHECK(diagnose(trace).empty());
}

TEST_CASE(
    "a callback that is left by an exception or a jump is a step, and the run goes on truly") {
  for (const auto& [program, how] : {std::pair{"exception.cpp", "an exception leaves it"},
                                     {"longjmp.c", "longjmp has left it"}}) {
    for (const char* flags : {"-O0", "-O2"}) {
      const Trace trace =
          stored_program(program, {.compiler_flags = {flags, "-D_FORTIFY_SOURCE=2"}});
      CHECK(sentences_of(trace, Step::callback_abandoned) ==
            Words{std::string("The callback of boom does not return: ") + how + "."});
      CHECK(positions_of(trace, Step::loop_abandoned).size() == 1);
      CHECK(events_of(trace, Step::callback_returned) == Words{"ok"});
      const Record& again = trace.records[positions_of(trace, Step::loop_entered).at(1)];
      for (const PlaceId frame : call_stack(trace, again))
        CHECK(trace.place(frame).function != "boom");
      check_all_is_left(trace);
    }
  }
}

TEST_CASE("a thread that libc makes by itself is not taken for the main thread") {
  SampleProgram program(R"(#include <signal.h>
  #include <time.h>
  static int ends[2];
  static void ring(union sigval unused) { write(ends[1], "x", 1); write(ends[1], "y", 1); }
  int main() {
    struct sigevent how = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = ring};
    struct itimerspec soon = {.it_value = {0, 1000}};
    timer_t timer;
    char byte;
    pipe(ends); timer_create(CLOCK_MONOTONIC, &how, &timer); timer_settime(timer, 0, &soon, 0);
    read(ends[0], &byte, 1); read(ends[0], &byte, 1); close(ends[0]);
  })");
  program.spec.clock = Clock::real;
  const Trace trace = program.record();
  CHECK(index_of(trace.records[positions_of(trace, Step::io_write).at(0)].thread) == 1);
  CHECK(index_of(trace.records[positions_of(trace, Step::io_close).at(0)].thread) == 0);
}

TEST_CASE(
    "a jump inside a callback leaves nothing, and one out of a once-event leaves both calls") {
  const Trace trace = SampleProgram(R"(#include <setjmp.h>
  static jmp_buf inner, outer;
  static void deep(void) { longjmp(inner, 1); }
  static void stays(int fd, short what, void* arg) { if (!setjmp(inner)) deep(); puts("still here"); }
  static void leaves(int fd, short what, void* arg) { longjmp(outer, 1); }
  int main() {
    struct timeval one = {0, 1000}, two = {0, 2000};
    event_init(); event_once(-1, EV_TIMEOUT, stays, 0, &one); event_once(-1, EV_TIMEOUT, leaves, 0, &two);
    if (!setjmp(outer)) event_dispatch();
    printf("%d\n", 1);
  })")
                          .record();
  CHECK(events_of(trace, Step::callback_returned) == Words{"stays"});
  CHECK(events_of(trace, Step::callback_abandoned) == Words{"leaves"});
  CHECK(stack_depth(trace, trace.records[positions_of(trace, Step::output).back()]) == 1);
  check_all_is_left(trace);
}

TEST_CASE("a loop is also left by a jump from a signal handler, and by the end of its thread") {
  const std::string start = R"(#include <setjmp.h>
  static sigjmp_buf out; static struct event ev; static struct timeval later = {2, 0};
  static void jump(int sig) { siglongjmp(out, 1); }
  static void quit(int fd, short what, void* arg) { pthread_exit(0); }
  static void* run(void* arg) { event_dispatch(); return 0; }
  int main() { event_init(); evtimer_set(&ev, quit, 0); evtimer_add(&ev, &later);)";
  const Trace jumped = SampleProgram(start + R"(signal(SIGALRM, jump); alarm(1);
    if (!sigsetjmp(out, 1)) run(0);
    puts("out"); })")
                           .record();
  CHECK(says(sentences_of(jumped, Step::loop_abandoned).at(0), "longjmp"));
  check_all_is_left(jumped);

  const Trace ended =
      SampleProgram(start + "pthread_t t; pthread_create(&t, 0, run, 0); pthread_join(t, 0); }")
          .record();
  CHECK(says(sentences_of(ended, Step::callback_abandoned).at(0), "thread is ending"));
  check_all_is_left(ended);
}

TEST_CASE("a call stack is whole, or is marked as partial") {
  const auto close_in = [](const Trace& trace) -> const Record& {
    return trace.records[positions_of(trace, Step::watched_closed).at(0)];
  };
  const auto has = [](const Trace& trace, const Record& record, std::string_view function) {
    return std::ranges::any_of(call_stack(trace, record),
                               [&](PlaceId id) { return trace.place(id).function == function; });
  };
  const Trace early = stored_program("deep_stack.c", {.arguments = {"5"}});
  CHECK(has(early, close_in(early), "drop_conn"));
  CHECK(std::ranges::none_of(
      early.records, [&](const Record& record) { return stack_is_partial(early, record); }));

  const Trace late = stored_program("deep_stack.c", {.arguments = {"5000"}});
  CHECK(has(late, close_in(late), "drop_conn") != stack_is_partial(late, close_in(late)));

  const Trace deep = SampleProgram(R"(static void a(int n); static void b(int n) { a(n); }
  static void a(int n) { if (n) b(n - 1); else event_init(); }
  int main() { a(30); })")
                         .record();
  CHECK(stack_is_partial(deep, deep.records[positions_of(deep, Step::base_new).at(0)]));
}

TEST_CASE("a wait that ends is given the length that was measured") {
  SampleProgram program(R"(static void cb(int fd, short what, void* arg) {}
  int main() { struct timeval soon = {0, 5000}; event_init(); event_once(-1, EV_TIMEOUT, cb, 0, &soon); event_dispatch(); })");
  CHECK(says(sentences_of(program.record(), Step::wait_timed_out).at(0), "after its 5 ms"));

  Trace late = program.record();
  const StepIndex ended = positions_of(late, Step::wait_timed_out).at(0);
  late.records[ended].time_us += 600;
  CHECK(says(sentences_of(late, Step::wait_timed_out).at(0),
             "returns after 5.6 ms (its limit was 5 ms)"));
}

TEST_CASE(
    "a signal that was sent to a child is not said to have arrived, and nothing is promised") {
  const Trace trace =
      stored_program("../../../diagnosis/reports/child-signal-to-parent.c", {}, Clock::real);
  Replay replay(trace);
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    replay.seek(step);
    CHECK(sentence(replay.moment()).find("arrive") == std::string::npos);
    CHECK(sentence(replay.moment()).find("when it starts") == std::string::npos);
    CHECK(replay.state().base(BaseId{1}).sig.bytes >= 0);
  }
}

TEST_CASE("a call that is inlined from a system header has the program's own line") {
  SampleProgram program("int main(int count, char** words) {\n printf(\"%d\\n\", count);\n}");
  program.spec.compiler_flags = {"-O2", "-D_FORTIFY_SOURCE=2"};
  const Trace trace = program.record();
  const Place& place = trace.place(steps_of_kind(trace, Step::output).at(0).place);
  CHECK(trace.files.at(index_of(place.file)).name == "sample.c");
  CHECK(place.line == 2);
}

TEST_CASE("what a child printed is not put down to the parent's next line") {
  const Trace trace = SampleProgram(R"(int main() {
    system("echo child"); printf("one\n");
    system("echo child"); write(1, "two\n", 4); })")
                          .record();
  CHECK(text_of(trace) == "child\none\nchild\ntwo\n");
  for (const Record& record : steps_of_kind(trace, Step::output))
    CHECK((trace.texts[record.value] == "child\n") == (record.place == PlaceId::none));
}

}  // namespace
}  // namespace loopscope::testing
