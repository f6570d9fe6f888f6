#include <algorithm>

#include "model/playground/examples.h"
#include "visualizer/explore/fixtures.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

using Kind = PlannedEvent::Kind;
using Does = CallbackAction::Kind;

// What its callbacks print, if it compiles with no warning.
std::string printed_by(Scenario scenario, Engine engine) {
  scenario.engine = engine;
  SampleProgram program("");
  std::ofstream(program.spec.program.front()) << program_text(scenario);
  program.spec.compiler_flags = {"-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"};
  const Trace trace = program.record();
  CHECK(trace.engine == engine);
  CHECK(trace.ending->kind == Ending::Kind::exited);
  std::string text = text_of(trace);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace

TEST_CASE("a scenario's program does what its buttons say, on both engines") {
  const Scenario scenario{
      .events = {{.name = "start",
                  .actions = {{Does::provoke, 1},
                              {Does::add, 3},
                              {Does::add, 4},
                              {Does::remove, 5},
                              {Does::take_time, 0, 900}}},
                 {.kind = Kind::socket,
                  .name = "client",
                  .readable_at_start = false,
                  .priority = 2,
                  .persistent = true,
                  .actions = {{Does::provoke, 2}}},
                 {.kind = Kind::signal,
                  .name = "reload",
                  .persistent = true,
                  .actions = {{Does::activate, 6}}},
                 {.name = "usual", .milliseconds = 10, .added_at_start = false},
                 {.name = "urgent", .milliseconds = 500, .priority = 0, .added_at_start = false},
                 {.name = "deleted", .milliseconds = 200},
                 {.name = "quit", .added_at_start = false, .actions = {{Does::break_loop}}}}};
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    CHECK(printed_by(scenario, engine) == "start urgent usual client reload quit ");
    CHECK(printed_by({}, engine).empty());
  }
}

TEST_CASE("each example does what it says") {
  const std::map<std::string_view, std::string> printed{
      {"A timer feeds a socket", "send receive "},
      {"Three timers", "toast eggs tea "},
      {"A slow callback", "slow alarm "},
      {"Deleted while it waits its turn", "first "},
      {"Priorities", "urgent usual chore "},
      {"Two signals, one activation", "burst caught caught stop "},
      {"A repeating timer", "tick tick tick stop "}};
  for (const PlaygroundExample& example : playground_examples()) {
    INFO(example.title);
    if (example.title != "Starvation") {
      CHECK(printed_by(example.scenario, example.scenario.engine) == printed.at(example.title));
      continue;
    }
    SampleProgram endless("");
    std::ofstream(endless.spec.program.front()) << program_text(example.scenario);
    endless.spec.max_steps = 1000;
    const std::string text = text_of(endless.record());
    CHECK(text.starts_with("greedy\ngreedy\n"));
    CHECK(text.find("patient") == std::string::npos);
  }
}

TEST_CASE("the student's own scenario is put aside for an example, and an example is not") {
  const Scenario own{.events = {{.name = "mine"}}};
  Scenario shown = own;
  std::vector<Scenario> shelf;
  swap_in(playground_examples()[0].scenario, shown, shelf);
  swap_in(playground_examples()[1].scenario, shown, shelf);
  CHECK(shelf == std::vector{own});
  shown.events[0].name = "changed";
  const Scenario changed = shown;
  swap_in(own, shown, shelf);
  CHECK(shown == own);
  CHECK(shelf == std::vector{changed});
}

TEST_CASE("EV_PERSIST repeats a timer only on the modern engine") {
  const Scenario scenario{
      .events = {{.name = "beat", .persistent = true},
                 {.kind = Kind::socket, .name = "once"},
                 {.name = "end", .milliseconds = 250, .actions = {{Does::remove, 0}}}}};
  CHECK(printed_by(scenario, Engine::classic) == "once beat end ");
  CHECK(printed_by(scenario, Engine::modern) == "once beat beat end ");
}

TEST_CASE("whatever is typed as a name becomes an identifier of its own") {
  Scenario scenario;
  for (const char* typed : {"exit", "int", "a\"); %s {} /*", "", " 9 lives", "心跳", "on a", "a ev",
                            "int", "\xe5\xff\\\n"}) {
    scenario.events.push_back(
        {.name = typed, .milliseconds = static_cast<int>(scenario.events.size())});
  }
  for (const Engine engine : {Engine::classic, Engine::modern})
    CHECK(printed_by(scenario, engine) == "exit2 int a_s timer lives 心跳 on_a a_ev2 int2 timer2 ");
}

TEST_CASE("removing an event removes the deeds about it, and leaves the others on their events") {
  Scenario scenario;
  for (int count = 0; count < 3; ++count) scenario.create(Kind::timer);
  scenario.events[0].actions = {{Does::add, 1}, {Does::remove, 2}, {Does::break_loop}};
  scenario.remove(1);
  CHECK(scenario.identifiers() == Words{"timer", "timer3"});
  CHECK(scenario.events[0].actions ==
        std::vector<CallbackAction>{{Does::remove, 1}, {Does::break_loop}});
}
