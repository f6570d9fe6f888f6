#include "answers.h"
#include "course/exercise/lab_starter.h"

using namespace loopscope;
using namespace loopscope::testing;

TEST_CASE("a lab's starter keeps the comments, and lists what to report") {
  constexpr std::string_view source =
      "int kept() {\n  return 1;\n}\n\n// Why.\nint taken(int a,\n          int b) {\n"
      "  const TraceFrame frame;\n  // Mind this.\n  if (a) {\n    trace(Step::x,\n          b);\n "
      " }\n  return a + b;\n}\n";
  CHECK(without_bodies(source, {"taken"}) ==
        "int kept() {\n  return 1;\n}\n\n// Why.\nint taken(int a,\n          int b) {\n"
        "  const TraceFrame frame;\n  // TODO: write this function.\n\n  // Mind this.\n\n"
        "  // Report each of these just after it happens:\n  //   trace(Step::x,\n  //         "
        "b);\n  return {};\n}\n");
  CHECK_THROWS_AS(without_bodies(source, {"take"}), Error);
}

TEST_CASE("a starter skips prototypes, and drops offsets that fit only the original") {
  constexpr std::string_view source =
      "static void taken(int a);\nstatic void taken(int a) {\n  trace<-4>(Step::x);\n"
      "  trace_if(a, Step::y);\n}\nvoid* pointer() {\n  return 0;\n}\n";
  CHECK(without_bodies(source, {"taken", "pointer"}) ==
        "static void taken(int a);\nstatic void taken(int a) {\n  // TODO: write this function.\n\n"
        "  // Report each of these just after it happens:\n  //   trace(Step::x);\n"
        "  //   trace_if<-1>(a, Step::y);\n}\n"
        "void* pointer() {\n  // TODO: write this function.\n  return {};\n}\n");
}

TEST_CASE("answers that were saved with the first release still pass") {
  const std::filesystem::path saved =
      LOOPSCOPE_SOURCE_DIR "/tests/visualizer/exercises/saved-answers";
  for (const char* lab : {"lab-timeouts", "lab-heap", "lab-poll", "lab-signals", "lab-dispatch"}) {
    INFO(lab);
    const Exercise exercise = ExerciseCatalog(data_folder()).load(lab);
    check_passes({exercise, read_text(saved / (exercise.file_name() + ".txt"))});
  }
}

TEST_CASE("an answer does not borrow the real file") {
  CHECK(Attempt(ExerciseCatalog(data_folder()).load("lab-timeouts"),
                "#include \"classic/timeouts.cpp\"")
            .verdict.found == "it includes the engine's own reactor/classic/timeouts.cpp");
  CHECK(Attempt(ExerciseCatalog(data_folder()).load("lab-timeouts"), "").verdict.kind ==
        Verdict::Kind::not_built);
}

TEST_CASE("the wrong child rising is shown in the student's own source") {
  const Attempt attempt =
      from_solution("lab-heap", {{"earlier_child(heap, 2 * hole + 1)", "2 * hole + 1 /* mine */"}});
  check_fails(attempt, "No child is due before its parent", Step::heap_child_moved);
  const SourceFile& lit = attempt.trace.file(attempt.trace.place(attempt.blamed().place).file);
  CHECK(lit.name == "reactor/support/min_heap.cpp");
  CHECK(lit.text.find("/* mine */") != std::string::npos);
}

TEST_CASE("right reports do not hide wrong memory, even if the code then loops") {
  check_fails(from_solution("lab-heap", {{"put(heap, hole, parent);", "heap.p[hole] = &parent;"},
                                         {"hole = above;", "for (volatile int on = 1; on;) {}"}}),
              "Each event remembers its own slot", Step::heap_parent_moved);
}

TEST_CASE("an erase that never sifts up is caught") {
  check_fails(
      from_solution("lab-heap", {{"unsigned slot = min_heap_shift_up_(heap, hole, ev);\n  if",
                                  "unsigned slot = hole;\n  if"}}),
      "No child is due before its parent", Step::heap_settled);
}

TEST_CASE("a crash in the student's file is shown at its line") {
  const Attempt attempt = from_solution("lab-heap", {{"const unsigned hole = heap.n++;",
                                                      "const unsigned hole = *(volatile int*)0;"}});
  REQUIRE(attempt.verdict.kind == Verdict::Kind::crashed);
  const Place& place = attempt.trace.place(attempt.blamed().place);
  REQUIRE(place.line > 0);
  CHECK(split_lines(attempt.trace.file(place.file).text).at(place.line - 1).text.find("volatile") !=
        std::string::npos);
}

TEST_CASE("mistakes with timers are caught where they are made") {
  check_fails(from_solution("lab-timeouts", {{"  return left;", "  return 2 * left;"}}),
              "The loop sleeps until the earliest deadline", Step::wait_begins);
  check_fails(from_solution("lab-timeouts", {{"ev->ev_timeout <= now", "ev->ev_timeout < now"}}),
              "Every timer that is due is activated, once", Step::timer_not_due);
  check_fails(from_solution("lab-timeouts", {{"event_del(ev);", ""}}),
              "Every timer that is due is activated, once", Step::result_merged);
}

TEST_CASE("mistakes of the dispatcher are caught where they are made") {
  check_fails(from_solution("lab-dispatch", {{"ev.ev_events & EV_PERSIST", "true"}}),
              "An event without EV_PERSIST is deleted before its call", Step::callback);
  check_fails(from_solution("lab-dispatch", {{"event_gotsig || base.event_break", "false"}}),
              "event_break stops the callbacks at once", Step::callback);
}

TEST_CASE("mistakes with the signal pair are caught where they are made") {
  check_fails(from_solution("lab-signals", {{" | SOCK_NONBLOCK", ""}}),
              "Neither end of the pair blocks", Step::socket_pair_opened);
  check_fails(from_solution("lab-signals", {{"errno = saved_errno;", ""}}),
              "The handler leaves errno as it found it", Step::wake_byte_lost);
}

TEST_CASE("mistakes of a poll back end are caught where they are made") {
  check_fails(from_solution("lab-poll", {{"op.idxplus1_by_fd[last.fd] = position + 1;", ""}}),
              "event_set has one entry for each watched descriptor", Step::wait_begins);
  CHECK(from_solution("lab-poll", {{"POLLHUP | POLLERR", "POLLERR"}}).expected() ==
        "Just the events that are ready are activated");
}
