#include "model/diagrams/calls.h"
#include "program_folder.h"
#include "trace/file.h"

namespace loopscope::testing {
namespace {

const Trace& run_with_classes() {
  static const Trace trace = [] {
    ProgramFolder program({{"shop.cpp", R"(#include <unistd.h>
#include <memory>
namespace shop {
struct Plain { int number; };
struct Worker {
  virtual void work() = 0;
  virtual ~Worker() = default;
};
struct Baker : Worker {
  void work() override { close(-1); }
};
struct Boss {
  std::unique_ptr<Worker> worker{new Baker};
  void rest() {}
  void order() { worker->work(); }
};
}
int main() {
  shop::Plain plain{0};
  shop::Boss boss;
  boss.rest();
  boss.order();
  boss.order();
  return plain.number;
}
)"}});
    program.spec.watched_functions = {"shop::Boss::order", "shop::Baker::work", "absent"};
    return program.record();
  }();
  return trace;
}

const ClassOutline& class_called(const std::string& name) {
  const auto found = std::ranges::find(run_with_classes().classes, name, &ClassOutline::name);
  REQUIRE_MESSAGE(found != run_with_classes().classes.end(), name);
  return *found;
}

TEST_CASE("a trace outlines the program's own classes that have member functions") {
  CHECK(run_with_classes().classes.size() == 3);
  CHECK(class_called("shop::Baker").bases == Words{"Worker"});
  CHECK(class_called("shop::Boss").methods == Words{"rest", "order"});
  CHECK(std::ranges::count(class_called("shop::Boss").holds, "Worker") == 1);
}

TEST_CASE("the classes are saved in a chunk that may be left out") {
  Trace trace = run_with_classes();
  CHECK(says(trace_bytes(trace), "clas"));
  CHECK(read_trace(trace_bytes(trace)).classes == trace.classes);
  trace.classes.clear();
  const Trace without = read_trace(trace_bytes(trace));
  CHECK(without.classes.empty());
  CHECK(without.records == trace.records);
  trace.classes.resize(257, {.name = "A"});
  CHECK_THROWS_WITH(read_trace(trace_bytes(trace)), doctest::Contains("too many classes"));
}

TEST_CASE("each call of a watched function is a step, with its callers") {
  const Trace& trace = run_with_classes();
  const std::vector<StepIndex> entries = positions_of(trace, Step::function_entered);
  REQUIRE(entries.size() == 4);
  CHECK(parties_at(trace, entries[1]) == std::vector<PartyFunction>{{"main", "main"},
                                                                    {"shop::Boss", "order"},
                                                                    {"shop::Baker", "work"}});
}

TEST_CASE("the calls of a run are listed in order, with those that have returned") {
  const Trace& trace = run_with_classes();
  Words calls;
  for (const SeenCall& call :
       calls_between(trace, 0, positions_of(trace, Step::function_entered).back())) {
    if (call.stack.back().party != kernel_party)
      calls.push_back(call.words + (call.returned ? " returned" : ""));
  }
  CHECK(calls == Words{"order returned", "work returned", "order", "work"});
}

TEST_CASE("each call of a recursive function is on the stack") {
  const Trace trace = SampleProgram(R"(static void a(int n) { if (n) a(n - 1); else event_init(); }
  int main() { a(2); })")
                          .record();
  Words parties;
  for (const PartyFunction& frame : parties_at(trace, positions_of(trace, Step::base_new).at(0)))
    parties.push_back(frame.party);
  CHECK(parties == Words{"main", "a", "a", "a", "libevent"});
}

TEST_CASE("a function that the compiler has split is on the stack once for each call") {
  const auto functions_in = [](const std::string& source) {
    const Trace trace = SampleProgram(source, "program.cpp").record();
    Words functions;
    for (const PartyFunction& frame : parties_at(trace, positions_of(trace, Step::base_new).at(0)))
      functions.push_back(frame.function);
    functions.pop_back();
    return functions;
  };
  CHECK(functions_in(R"(struct Node {
    Node* next = nullptr;
    virtual ~Node() { if (next) delete next; else event_init(); }
  };
  int main() { Node* first = new Node; first->next = new Node; delete first; })") ==
        Words{"main", "~Node", "~Node"});
  CHECK(functions_in(R"(
  #include <coroutine>
  struct Task { struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  }; };
  static Task greet(int n) { if (n) greet(n - 1); else event_init(); co_return; }
  int main() { greet(1); })") == Words{"main", "greet", "greet"});
}

TEST_CASE("calls that a stack lacks are a party of their own, and no arrow crosses them") {
  const auto outermost_party = [](int depth) {
    const Trace trace = SampleProgram(R"(static void a(int n); static void b(int n) { a(n); }
    static void a(int n) { if (n) b(n - 1); else event_init(); }
    int main() { a()" + std::to_string(depth) +
                                      "); }")
                            .record();
    return parties_at(trace, positions_of(trace, Step::base_new).at(0)).at(0).party;
  };
  CHECK(outermost_party(15) == "main");
  CHECK(outermost_party(30) == unknown_party);
}

}  // namespace
}  // namespace loopscope::testing
