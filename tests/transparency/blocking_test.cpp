// A thread that blocks is seen to block, in whatever call and however the program was built.
#include "visualizer/runner/sample_program.h"

namespace loopscope::testing {
namespace {

const std::string preamble = R"(#include <poll.h>
#include <sys/eventfd.h>
static volatile size_t one = 1; static int ends[2];
static long ms(void) {
  struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_sec % 1000 * 1000 + t.tv_nsec / 1000000; }
)";

TEST_CASE("a fortified program blocks in the same steps as a plain one") {
  SampleProgram program(preamble + R"(
  static void* feed(void* unused) { for (;;) { sleep(1); write(ends[1], "\n", 1); } }
  int main() {
    char b[64], *line = 0; size_t room = 0; struct pollfd p[2] = {{0, POLLIN}}; pthread_t other;
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends); dup2(ends[0], 0); pthread_create(&other, 0, feed, 0);
    long n = read(0, b, one); n += recv(0, b, one, 0); n += recvfrom(0, b, one, 0, 0, 0);
    n += fgets(b, 9 * one, stdin) != 0; n += getline(&line, &room, stdin); n += getchar() == '\n';
    n += fgetc(stdin) == '\n'; n += fread(b, 1, one, stdin); n += getc_unlocked(stdin) == '\n';
    n += scanf("%c", b); n += poll(p, one, 5000);
    printf("%ld %ld\n", n, ms());
  })");
  for (const Words& flags : {Words{}, Words{"-O2", "-D_FORTIFY_SOURCE=2"}}) {
    program.spec.compiler_flags = flags;
    const Trace trace = program.record();
    CHECK(text_of(trace) == "11 11000\n");
    CHECK(steps_of_kind(trace, Step::read_blocks).size() == 10);
    CHECK(steps_of_kind(trace, Step::poll_blocks).size() == 1);
  }
}

TEST_CASE("threads asleep in barriers, sigwait, scanf and eventfd_read take turns, at any speed") {
  const SampleProgram program(preamble + R"(
  static pthread_barrier_t barrier; static sigset_t set; static int jobs;
  static void* work(void* way) {
    int number = 0; eventfd_t amount;
    for (int round = 0; round < 3; round++) {
      if (way == (void*)0) sigwait(&set, &number);
      if (way == (void*)1) fscanf(fdopen(ends[0], "r"), "%d", &number);
      if (way == (void*)2) { eventfd_read(jobs, &amount); number = amount; }
      pthread_barrier_wait(&barrier);
      if (round == 2) printf("%d at %ld\n", number, ms());
    }
    return 0;
  }
  int main() {
    pthread_t threads[3]; pipe(ends); jobs = eventfd(0, 0); pthread_barrier_init(&barrier, 0, 4);
    sigaddset(&set, SIGALRM); sigprocmask(SIG_BLOCK, &set, 0);
    for (long i = 0; i < 3; i++) pthread_create(&threads[i], 0, work, (void*)i);
    for (int round = 0; round < 3; round++) {
      sleep(60); write(ends[1], "7\n", 2); eventfd_write(jobs, 5); alarm(10);
      pthread_barrier_wait(&barrier);
    }
    for (int i = 0; i < 3; i++) pthread_join(threads[i], 0);
  })");
  const Trace trace = program.record();
  CHECK(text_of(trace) == "14 at 210000\n7 at 210000\n5 at 210000\n");
  CHECK(steps_of_kind(trace, Step::turns_abandoned).empty());
  CHECK(step_to_end(*start_run(program.spec)).records == trace.records);
}

TEST_CASE("a script's input reaches scanf at its time") {
  SampleProgram program(R"(int main() { int number = 0; scanf("%d", &number); return number; })");
  program.at(30s, {.kind = Action::Kind::input_line, .text = "7"});
  const Trace trace = program.record();
  CHECK(trace.ending->code == 7);
  CHECK(steps_of_kind(trace, Step::read_resumes).at(0).time() == 30s);
}

TEST_CASE("a daemon that sleeps in sigwait is seen to") {
  const Trace trace = SampleProgram(R"(int main() {
    sigset_t set; int number = 0; sigemptyset(&set); sigaddset(&set, SIGALRM);
    daemon(1, 1); sigprocmask(SIG_BLOCK, &set, 0); alarm(1000); sigwait(&set, &number); printf("%d\n", number);
  })")
                          .record();
  CHECK(text_of(trace) == "14\n");
}

TEST_CASE("a program that spins until its alarm rings gets the real clock") {
  const Trace trace =
      SampleProgram(R"(static volatile int rung; static void ring(int n) { rung = 1; }
  int main() { signal(SIGALRM, ring); ualarm(1000, 0); while (!rung); })")
          .record();
  CHECK(trace.ending->kind == Ending::Kind::exited);
  CHECK(steps_of_kind(trace, Step::turns_abandoned).size() == 1);
}

}  // namespace
}  // namespace loopscope::testing
