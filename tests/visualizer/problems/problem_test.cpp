#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "course/problems/seeded_random.h"
#include "course/problems/sheet.h"
#include "course/problems/typed_answer.h"
#include "course/text/lines.h"
#include "desktop/host/problem_runs.h"
#include "trace/words.h"

using namespace loopscope;

namespace {

using Words = std::vector<std::string>;

// The same program, made to print its own answer from the events' fields and its callbacks.
Problem self_reporting(Problem problem) {
  const ProblemKind kind = problem.style.kind;
  std::string text = "#include <stdio.h>\n";
  for (const Line& line : split_lines(problem.program)) {
    std::string code(line.text);
    if (kind == ProblemKind::heap && trimmed(code) == "event_dispatch();") {
      for (const std::string& event : problem.events) {
        text += fmt::format("printf(\"%d {0}\\n\", (int){0}.min_heap_idx);\n", event);
      }
    } else if (kind == ProblemKind::flags &&
               std::ranges::count(problem.marked_lines, line.number) > 0) {
      code += R"(printf("%d\n", A.ev_flags);)";
    } else if (kind == ProblemKind::readiness && code.starts_with("static struct event")) {
      code += R"(
static int told(int result) { printf("%d\n", result); return result; }
#define read(...) told(read(__VA_ARGS__)))";
    } else if (std::ranges::count(problem.marked_lines, line.number) > 0 &&
               kind == ProblemKind::buffers) {
      code += R"(printf("%zu\n", EVBUFFER_LENGTH(buf));)";
    } else if (code.starts_with("static void on_read(")) {
      code += R"(printf("%zu\n", EVBUFFER_LENGTH(bev->input));)";
    } else if (kind == ProblemKind::order || kind == ProblemKind::signals) {
      if (code.starts_with("static void ")) code.insert(code.find('{') + 1, "puts(arg);");
      if (code.find("_set(") != code.npos && code.ends_with("NULL);")) {
        const std::string name = code.find("all[i]") != code.npos
                                     ? R"((char *[]){"A", "B", "C", "D", "E"}[i])"
                                     : '"' + code.substr(code.find('&') + 1, 1) + '"';
        code.replace(code.rfind("NULL"), 4, "(" + name + ")");
      }
    }
    text += code + "\n";
  }
  problem.program = text;
  return problem;
}

Words reported_answer(const Problem& problem) {
  const Trace trace = record_problem(self_reporting(problem));
  std::istringstream output(fmt::format("{}", fmt::join(trace.texts, "")));
  Words answer;
  if (problem.style.kind == ProblemKind::heap) {
    std::map<int, std::string> slots;
    for (int slot = 0; output >> slot;) output >> slots[slot];
    slots.erase(-1);
    for (const auto& [slot, event] : slots) answer.push_back(event);
  } else if (problem.style.kind == ProblemKind::flags) {
    for (int bits = 0; output >> bits;) answer.push_back(flags_text(bits));
  } else {
    for (std::string event; output >> event;) answer.push_back(event);
  }
  return answer;
}

}  // namespace

TEST_CASE("the dice are SplitMix64, whatever the compiler") {
  SeededRandom random(0);
  CHECK(random.next() == 0xe220a8397b1dcdaf);
  CHECK(random.next() == 0x6e789e6aa1b965f4);
}

TEST_CASE("an answer is what the program itself finds in its events") {
  using enum ProblemKind;
  for (const Problem& problem :
       problems_of({.seed = 7, .count = 12, .kinds = {heap, order, flags, signals}})) {
    INFO(problem.program);
    CHECK(solve(problem, record_problem(problem)).answer() == reported_answer(problem));
  }
}

TEST_CASE("reads and lengths are what the program itself is given, on both engines") {
  using enum ProblemKind;
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    for (const Problem& problem :
         problems_of({.seed = 5, .count = 6, .kinds = {readiness, buffers}, .engine = engine})) {
      INFO(problem.program);
      const Solution solution = solve(problem, record_problem(problem));
      CHECK(solution.answer() == reported_answer(problem));
      CHECK(solution.working.size() >= solution.parts.size());
    }
  }
}

TEST_CASE("an edge leaves bytes unread, whatever back end the user's environment asks for") {
  const Problem problem = problems_of({.seed = 1,
                                       .count = 1,
                                       .kinds = {ProblemKind::readiness},
                                       .difficulty = Difficulty::hard,
                                       .engine = Engine::modern})
                              .front();
  INFO(problem.program);
  setenv("EVENT_NOEPOLL", "1", 1);
  const Solution solution = solve(problem, record_problem(problem));
  unsetenv("EVENT_NOEPOLL");
  CHECK(std::ranges::any_of(solution.working, [](const Solution::Remark& remark) {
    return remark.text.ends_with("has `EV_ET` and nothing new has come.");
  }));
}

TEST_CASE("numbers are taken as people type them") {
  const std::vector meant{12, 4, -1, 0};
  for (const char* text : {"12,4,-1,0", " 12 4 -1 0 ", "12; 4; −1; 0.", "[12, 4, EAGAIN, eof]",
                           "12 4 -1 (EAGAIN) 0 (EOF)", "12 bytes, then 4, -1 and 0",
                           "１２，４、－１\u3000０。", "12->4->-1 → 0"}) {
    CHECK_MESSAGE(numbers_typed(text) == meant, std::string(text));
  }
  CHECK(numbers_typed("-1, EAGAIN") == std::vector{-1, -1});
  for (const char* text : {"", ",", "4-1", "4.5", "4 - 1", "--1", "4x2", "four", "99999999999"})
    CHECK_MESSAGE(!numbers_typed(text), std::string(text));
}

TEST_CASE("a wait's timeout counts from the cached time, however long the callback slept") {
  const Problem problem{.style = {ProblemKind::wait},
                        .program = R"(#include <event.h>
#include <unistd.h>
static struct event A;
static void on_A(int fd, short what, void *arg) {
  static int calls;
  usleep(80000);
  if (calls++ == 0) event_add(&A, &(struct timeval){0, 300000});
}
int main(void) {
  event_init();
  evtimer_set(&A, on_A, NULL);
  event_add(&A, &(struct timeval){0, 100000});
  event_dispatch();
})",
                        .events = {"A"},
                        .cue = "`A` returns, then wait begins"};
  const Trace trace = record_problem(problem);
  const Solution solution = solve(problem, trace);
  CHECK(solution.answer() == Words{"300 ms"});
  CHECK(Step{trace.records[solution.deciding_step].kind} == Step::wait_chosen);
}

TEST_CASE("every kind of problem has an answer on the modern engine too") {
  for (const Problem& problem :
       problems_of({.seed = 3, .difficulty = Difficulty::hard, .engine = Engine::modern})) {
    INFO(problem.program);
    const Trace trace = record_problem(problem);
    const Solution solution = solve(problem, trace);
    CHECK(trace.engine == Engine::modern);
    CHECK_FALSE(solution.parts.empty());
    CHECK_FALSE(solution.working.empty());
  }
}

TEST_CASE("the longest sheet of one kind repeats no problem") {
  for (std::size_t kind = 0; kind < problem_titles.size(); ++kind) {
    std::set<std::string> programs;
    for (const Problem& problem :
         problems_of({.count = most_problems, .kinds = {static_cast<ProblemKind>(kind)}})) {
      programs.insert(problem.program);
    }
    CHECK(programs.size() == most_problems);
  }
}

TEST_CASE("the first mistake is the first part that differs, is missing or is too many") {
  const Reading a = reading_of({"A"});
  const Reading b = reading_of({"B"});
  const Solution solution{.parts = {{b}, {a}}};
  CHECK_FALSE(solution.first_mistake({b, a}));
  CHECK(solution.first_mistake({a, b}) == 0);
  CHECK(solution.first_mistake({b}) == 1);
  CHECK(solution.first_mistake({b, a, a}) == 2);
}
