#include <thread>

#include "sample_program.h"

namespace loopscope::testing {
namespace {

const std::string milliseconds = R"(static long ms(void) {
  static long start = -1; struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t);
  long now = t.tv_sec * 1000 + t.tv_nsec / 1000000; if (start < 0) start = now; return now - start; }
)";

TEST_CASE(
    "the virtual clock jumps over sleeps, alarms and timer descriptors, and ends busy loops") {
  const Trace trace = SampleProgram(milliseconds + R"(static void ring(int number) {}
  int main() {
    ms(); sleep(3600); printf("%ld\n", ms());
    signal(SIGALRM, ring); alarm(2); unsigned left = sleep(10); printf("%ld %u\n", ms(), left);
    int fd = timerfd_create(CLOCK_MONOTONIC, 0); unsigned long count;
    timerfd_settime(fd, 0, &(struct itimerspec){{0, 0}, {5, 0}}, 0);
    read(fd, &count, 8); printf("%ld %lu\n", ms(), count);
    while (ms() < 3607300); printf("%ld\n", ms());
  })")
                          .record();
  CHECK(text_of(trace) == "3600000\n3602000 8\n3607000 1\n3607300\n");
}

TEST_CASE("a timer descriptor that is set to a past time is reported beside a ready descriptor") {
  const Trace trace = SampleProgram(R"(#include <sys/epoll.h>
  #include <sys/timerfd.h>
  #include <time.h>
  int main() {
    int ends[2], set = epoll_create1(0), timer = timerfd_create(CLOCK_MONOTONIC, 0);
    struct epoll_event wanted = {EPOLLIN}, ready[2];
    struct itimerspec past = {0};
    pipe(ends); write(ends[1], "x", 1);
    epoll_ctl(set, EPOLL_CTL_ADD, ends[0], &wanted); epoll_ctl(set, EPOLL_CTL_ADD, timer, &wanted);
    clock_gettime(CLOCK_MONOTONIC, &past.it_value); usleep(3000);
    timerfd_settime(timer, TFD_TIMER_ABSTIME, &past, 0);
    return epoll_wait(set, ready, 2, -1);
  })")
                          .record();
  CHECK(trace.ending->code == 2);
}

TEST_CASE("under the virtual clock threads take turns, the same at any speed") {
  const SampleProgram program(milliseconds + R"(
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; static pthread_cond_t go = PTHREAD_COND_INITIALIZER;
  static sem_t done; static int open;
  static void* work(void* name) {
    pthread_mutex_lock(&lock);
    while (!open) pthread_cond_wait(&go, &lock);
    usleep(10000); printf("%s %ld\n", (char*)name, ms());
    pthread_mutex_unlock(&lock); sem_post(&done); return 0;
  }
  int main() {
    pthread_t threads[3]; char* names[] = {"a", "b", "c"}; ms(); sem_init(&done, 0, 0);
    for (int i = 0; i < 3; i++) pthread_create(&threads[i], 0, work, names[i]);
    struct timespec until; clock_gettime(CLOCK_REALTIME, &until); until.tv_sec += 1;
    pthread_mutex_lock(&lock); pthread_cond_timedwait(&go, &lock, &until);
    open = 1; pthread_cond_broadcast(&go); pthread_mutex_unlock(&lock);
    for (int i = 0; i < 3; i++) sem_wait(&done);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], 0);
  })");
  const Trace trace = program.record();
  CHECK(text_of(trace) == "a 1010\nb 1020\nc 1030\n");
  CHECK(steps_of_kind(trace, Step::thread_ended).size() == 3);
  CHECK(step_to_end(*start_run(program.spec)).records == trace.records);
}

TEST_CASE("a thread that blocks out of sight ends the turns, and the trace says so") {
  const Trace trace = SampleProgram(R"(static volatile int set;
  static void* work(void* unused) { set = 1; return 0; }
  int main() { pthread_t other; pthread_create(&other, 0, work, 0); while (!set); pthread_join(other, 0); }
  )")
                          .record();
  CHECK(steps_of_kind(trace, Step::turns_abandoned).size() == 1);
  CHECK(trace.ending->kind == Ending::Kind::exited);
}

TEST_CASE("a pause does not count on the real clock, nor towards an alarm") {
  SampleProgram program(milliseconds + R"(static volatile int rang;
  static void ring(int number) { rang = 1; }
  int main() {
    ms(); signal(SIGALRM, ring); alarm(1); puts("look");
    int rang_by_now = rang; printf("%d %ld\n", rang_by_now, ms());
  })");
  program.spec.clock = Clock::real;
  const auto run = start_run(program.spec);
  REQUIRE(step_once(*run));
  const auto began = std::chrono::steady_clock::now();
  step_to(*run, Step::output);
  CHECK(run->status() == LiveRun::Status::paused);
  std::this_thread::sleep_for(1200ms);
  run->collect({});
  CHECK(text_of(run->trace()) == "look\n");
  int rang = 0;
  long took = 0;
  REQUIRE(std::sscanf(text_of(step_to_end(*run)).c_str(), "look %d %ld", &rang, &took) == 2);
  CHECK(took * 1ms <= std::chrono::steady_clock::now() - began - 1199ms);
  CHECK((!rang || took >= 999));  // which only a very busy machine takes
}

TEST_CASE("on the real clock, each step is timed after what the program did before it") {
  SampleProgram program(R"(static void nap(int fd, short what, void* arg) { usleep(5000); }
  int main() {
    static struct event ev; event_init(); evtimer_set(&ev, nap, 0);
    for (int i = 0; i < 2; i++) { nap(0, 0, 0); event_active(&ev, EV_READ, 1); event_loop(EVLOOP_ONCE); }
  })");
  program.spec.clock = Clock::real;
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    program.spec.engine = engine;
    const Trace trace = record_run(program.spec, Streams::passed_through);
    // The first round describes each call stack, which reads the time anyway.
    const auto time_of = [&](Step kind, int round) {
      return steps_of_kind(trace, kind).at(round).time();
    };
    CHECK(time_of(Step::result_set, 1) - time_of(Step::loop_returned, 0) >= 4900us);
    CHECK(time_of(Step::callback_returned, 1) - time_of(Step::callback, 1) >= 4900us);
  }
}

TEST_CASE("a run may step the wall clock, refuse the monotonic one and fail an allocation") {
  SampleProgram program(R"(int main() {
    struct timespec t; time_t start = time(0); sleep(2);
    printf("%ld %d\n", time(0) - start, clock_gettime(CLOCK_MONOTONIC, &t));
    printf("%d\n", event_base_new() != 0);
  })");
  program.at(1s, {.kind = Action::Kind::wall_clock_step, .number = -60'000'000});
  program.spec.refuse_monotonic_clock = true;
  program.spec.failing_allocation = 1;
  const std::string text = text_of(program.record());
  CHECK(text.starts_with("-58 -1\n"));
  CHECK(!text.ends_with("\n1\n"));
}

}  // namespace
}  // namespace loopscope::testing
