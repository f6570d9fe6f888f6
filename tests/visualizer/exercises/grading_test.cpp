#include <fmt/format.h>

#include "answers.h"
#include "trace/utf8.h"

using namespace loopscope;
using namespace loopscope::testing;

TEST_CASE("printing just what the solution prints passes no exercise") {
  const ExerciseList list = ExerciseCatalog(data_folder()).bundled();
  REQUIRE(list.exercises.size() >= 15);
  for (const Exercise& exercise : list.exercises) {
    if (exercise.lab) continue;
    const Trace right = run_answer(exercise, read_text(exercise.solution(data_folder())));
    std::string prints;
    for (const Record& record : right.records) {
      if (record.kind == Step::output)
        prints += fmt::format("fputs(\"{}\", stdout);", escaped_text(right.texts[record.value]));
    }
    CAPTURE(exercise.cover.name);
    CHECK(Attempt(exercise, "#include <stdio.h>\nint main(void) {" + prints + "}").verdict.kind ==
          Verdict::Kind::failed);
  }
}

TEST_CASE("calling a callback oneself is not the loop calling it") {
  check_fails(
      from_starter("egg-timer", {{"event_dispatch();", "ring(-1, 0, 0); event_dispatch();"}}),
      "ring enters the heap", Step::loop_returned);
}

TEST_CASE("other right answers pass too") {
  check_passes(from_starter("egg-timer", {{"{1, 500}", "{0, 1500000}"},
                                          {"evtimer_set(&timer, ring, NULL)",
                                           "event_once(-1, EV_TIMEOUT, ring, 0, &delay)"}}));
  check_passes(from_starter(
      "toaster", {{"sleep(2);\n  pop(-1, 0, NULL);",
                   "struct timeval t = {2, 0}; event_once(-1, EV_TIMEOUT, pop, 0, &t);"}}));
  check_passes(
      from_starter("reminders", {{"static struct event timer;",
                                  "struct event *p = malloc(sizeof *p);\n#define timer (*p)\n"}}));
  check_passes(from_starter(
      "cancel",
      {{"  free(request);",
        "if (evtimer_pending(&request->limit, 0)) evtimer_del(&request->limit); free(request);"}}));
  check_passes(from_starter(
      "screen-lock",
      {{"  puts(\"Some", "evtimer_del(&idle); evtimer_add(&idle, &quiet); puts(\"Some"}}));
  check_passes(from_starter(
      "cooling", {{"  bake();",
                   "struct timeval a, b; gettimeofday(&a, 0); bake(); gettimeofday(&b, 0);"
                   "timersub(&b, &a, &b); timeradd(&delay, &b, &delay);"}}));
  check_passes(
      from_solution("hang-up", {{"event_del(ev);\n  close(fd);", "close(fd); event_del(ev);"}}));
  check_passes(from_solution("heartbeat", {{"event_del(&heart);", "event_loopbreak();"}}));
  check_passes(from_solution(
      "slow-reader", {{"sizeof file - client->sent,",
                       "sizeof file - client->sent > 4096 ? 4096 : sizeof file - client->sent,"}}));
  check_passes(from_solution("lost-signal", {{"signal_del(&hang_up);", "event_loopexit(0);"}}));
  check_passes(from_starter(
      "starvation",
      {{"event_active(&job, EV_TIMEOUT, 1);", "evtimer_add(&job, &(struct timeval){0});"},
       {"event_init();", "event_init(); event_priority_init(3);"},
       {"crunch, NULL);", "crunch, NULL); event_priority_set(&job, 2);"}}));
  check_passes(from_starter(
      "last-orders", {{"event_loopbreak();", "event_del(&clock_timer); event_del(&term);"}}));
  check_passes(from_starter("metronome",
                            {{"if (ticks < 5) event_add(metronome, &one_second);",
                              "struct timeval now, next = {0, 0}; static long first;"
                              "gettimeofday(&now, 0); long us = now.tv_sec * 1000000 + now.tv_usec;"
                              "if (!first) first = us; us = first + ticks * 1000000 - us;"
                              "next.tv_sec = us / 1000000; next.tv_usec = us % 1000000;"
                              "if (ticks < 5) event_add(metronome, &next);"}}));
}

TEST_CASE("a failure is shown at the step that went wrong, with the value found") {
  const Attempt soon = from_solution("egg-timer", {{"500000", "500"}});
  check_fails(soon, "ring is due at 1.5 s", Step::timer_due);
  CHECK(soon.verdict.found.find("should be 1.5 s") != std::string::npos);

  const Attempt endless = from_solution("heartbeat", {{"event_del(&heart);", ""}});
  check_fails(endless, "It beats at 1 s, 2 s and 3 s, and no more", Step::callback);
  CHECK(endless.blamed().time() == std::chrono::seconds(4));

  check_fails(from_starter("lost-signal", {}), "The first signal is handled without delay",
              Step::wait_begins);
  check_fails(from_starter("cancel", {}), "An event is left alone while the base points at it",
              Step::memory_freed);
  check_fails(
      from_solution("hang-up", {{"send(fd, text, count,", "send(fd, text + 1, count - 1,"}}),
      "alice gets her echo", Step::client_received);
}

TEST_CASE("dropping what a full buffer refuses does not pass") {
  CHECK(
      from_starter("slow-reader", {{"MSG_NOSIGNAL", "MSG_NOSIGNAL | MSG_DONTWAIT"}}).verdict.kind ==
      Verdict::Kind::failed);
}

TEST_CASE("a right run that then crashes does not pass") {
  const Attempt attempt = from_solution("egg-timer", {{"return 0;", "return *(volatile int*)0;"}});
  CHECK(attempt.verdict.kind == Verdict::Kind::crashed);
  CHECK(attempt.blamed().kind == Step::program_ended);
}

TEST_CASE("a compile error names its line") {
  const Attempt attempt = from_starter("egg-timer", {{"event_init();", "event_init(;"}});
  CHECK(attempt.verdict.kind == Verdict::Kind::not_built);
  CHECK(attempt.verdict.found.starts_with("egg-timer.c:13:"));
}
