#include "explain/why/why.h"

#include "visualizer/explore/fixtures.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

Explanation ask(const Trace& trace, const std::string& event, StepIndex step) {
  Replay replay(trace);
  replay.read_ahead();
  replay.seek(step);
  return explain(replay, event_called(trace, event));
}

Explanation ask_at_call(const Trace& trace, const std::string& event) {
  return ask(trace, event, first_step(trace, Step::callback, event));
}

Words titles(const Explanation& why) {
  Words words;
  for (const Reason& link : why.chain) words.push_back(link.title);
  return words;
}

}  // namespace

TEST_CASE("a callback's chain leads from the program's line to the call") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    CAPTURE(engine);
    const Trace& trace = relay_trace(engine);
    const Explanation timer = ask_at_call(trace, "tick");
    REQUIRE(titles(timer) == Words{"Added", "Registered", "Due", "Queued", "Called"});
    CHECK(timer.chain[0].text == "main called event_add with a timeout.");
    CHECK(timer.chain[0].line->line == 11);
    CHECK(timer.chain[1].text == "It joined the heap, with a deadline of 1 s.");

    const Explanation socket = ask_at_call(trace, "readable");
    REQUIRE(titles(socket) ==
            Words{"Added", "Registered", "Written", "Ready", "Queued", "Called", "Unread"});
    CHECK(socket.chain[0].line->line == 12);
    CHECK(socket.chain[2].line->line == 5);

    const Explanation signal = ask_at_call(trace, "caught");
    REQUIRE(titles(signal) ==
            Words{"Added", "Registered", "Signalled", "Noticed", "Queued", "Called"});
    CHECK(signal.chain[0].line->line == 13);

    const Explanation by_hand = ask_at_call(trace, "last");
    REQUIRE(by_hand.chain[1].title == "Activated");
    CHECK(by_hand.chain[1].line->line == 3);
    CHECK(by_hand.chain[1].others.at(0).event == event_called(trace, "caught"));
  }
}

TEST_CASE("a late timer names the callback that held the loop, and those that it waited behind") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    const Trace& trace = relay_trace(engine);
    const Explanation why = ask_at_call(trace, "late");
    REQUIRE(titles(why) == Words{"Added", "Registered", "Due", "Queued", "Waited", "Called"});
    CHECK(why.chain[2].text.find("200 ms late") != std::string::npos);
    CHECK(why.chain[2].others.at(0).step == first_step(trace, Step::callback, "tick"));
    CHECK(why.chain[4].others.at(0).step == first_step(trace, Step::callback, "readable"));
  }
}

TEST_CASE("an event that has not run is told which link it lacks") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    CAPTURE(engine);
    const Trace& trace = relay_trace(engine);
    const StepIndex asleep = first_step(trace, Step::wait_begins);
    const StepIndex end = trace.records.size() - 1;
    CHECK(titles(ask(trace, "tick", 0)) == Words{"Not set up"});
    CHECK(ask(trace, "tick", first_step(trace, Step::loop_entered) - 1).chain.back().title ==
          "No loop");
    CHECK(ask(trace, "tick", asleep).chain.back().text == "Its deadline is 1 s away.");
    CHECK(titles(ask(trace, "readable", asleep)) == Words{"Added", "Registered", "Not ready"});
    CHECK(titles(ask(trace, "caught", asleep)) == Words{"Added", "Registered", "Not signalled"});
    CHECK(titles(ask(trace, "forgotten", asleep)) == Words{"Set up", "Not added"});
    CHECK(titles(ask(trace, "late", first_step(trace, Step::sleep_ends))) ==
          Words{"Added", "Registered", "Not noticed", "Loop busy"});
    CHECK(ask(trace, "late", first_step(trace, Step::activated, "late"))
              .chain.back()
              .others.at(0)
              .event == event_called(trace, "readable"));
    CHECK(titles(ask(trace, "tick", end)) == Words{"Called", "Not added again"});
    CHECK(ask(trace, "tick", end).last_run == first_step(trace, Step::callback, "tick"));
    const Explanation deleted = ask(trace, "超时", end);
    REQUIRE(titles(deleted) == Words{"Added", "Registered", "Deleted", "Not added again"});
    CHECK(deleted.chain[2].text == "late called event_del.");
  }
}

TEST_CASE("every event has an answer at every step, in order, which tells nothing of the future") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    const Trace& trace = relay_trace(engine);
    Replay replay(trace);
    replay.read_ahead();
    for (StepIndex step = 0; step < trace.records.size(); ++step) {
      replay.seek(step);
      for (std::uint32_t event = 1; event < trace.events.size(); ++event) {
        const Explanation why = explain(replay, EventId{event});
        REQUIRE(!why.chain.empty());
        StepIndex reached = 0;
        for (const Reason& link : why.chain) {
          INFO(why.question, " at ", step, ": ", link.title);
          CHECK(link.step.value_or(reached) >= reached);
          reached = link.step.value_or(reached);
        }
        CHECK(reached <= step);
      }
    }
  }
}

TEST_CASE("a repeating timer was added once by the program, and since then by the loop") {
  SampleProgram program(R"(static struct event ev; static int calls;
static void beat(int fd, short what, void *arg) { if (++calls == 2) event_del(&ev); }
int main(void) { struct timeval t = {1, 0}; event_init(); event_set(&ev, -1, EV_PERSIST, beat, 0);
  event_add(&ev, &t);
  event_dispatch(); })");
  const Trace classic = program.record();
  CHECK(ask(classic, "beat", classic.records.size() - 1).chain.back().text.starts_with("In 1.4"));

  program.spec.engine = Engine::modern;
  const Trace modern = program.record();
  const Explanation why =
      ask(modern, "beat", *ask(modern, "beat", modern.records.size() - 1).last_run);
  CHECK(why.chain.at(0).line->line == 4);
  CHECK(why.chain.at(1).text ==
        "The loop added it again by itself. It joined the heap, with a deadline of 2 s.");
}
