#include "model/run/goals.h"
#include "trace/bits.h"
#include "visualizer/explore/fixtures.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

using Steps = std::vector<StepIndex>;

// Every step that repeated searches stop on, which must be the same in both directions.
Steps all_found(const Trace& trace, const Player::Goal& goal) {
  Player player(trace);
  const auto sweep = [&](Direction direction) {
    Steps steps;
    for (;;) {
      const StepIndex origin = player.replay().step();
      player.find(direction, goal);
      settle(player);
      if (player.finding() != Player::Finding::found) {
        CHECK(player.replay().step() == origin);
        return steps;
      }
      steps.push_back(player.replay().step());
    }
  };
  const Steps forwards = sweep(Direction::forwards);
  player.go_to(trace.records.size() - 1);
  const Steps backwards = sweep(Direction::backwards);
  CHECK(Steps(backwards.rbegin(), backwards.rend()) == forwards);
  return forwards;
}

constexpr const char* ticking = R"(static struct event ev; static int left = 400;
static void tick(int fd, short what, void *arg) { struct timeval t = {0, 1000}; if (--left) event_add(&ev, &t); }
int main(void) { event_init(); evtimer_set(&ev, tick, 0); tick(0, 0, 0); event_dispatch(); })";

}  // namespace

TEST_CASE("a flag, an event, a line, a function, a time and words are found in both directions") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    const Trace& trace = relay_trace(engine);
    const EventId tick = event_called(trace, "tick");
    const StepIndex called = first_step(trace, Step::callback, "tick");
    const FileId program = trace.first_identity(tick).callback_file;

    const Steps active = all_found(trace, flag_changes(tick, flag::active));
    REQUIRE(active.size() == 2);
    CHECK(trace.records[active[0]].kind == Step::flag_set);
    CHECK(trace.records[active[1]].kind == Step::flag_cleared);
    CHECK(all_found(trace, event_changes(tick)).back() == called);
    CHECK(all_found(trace, line_reached(trace, {program, 5})).front() == called);
    CHECK(all_found(trace, line_reached(trace, {program, 14})) ==
          Steps{first_step(trace, Step::event_set, "last")});
    CHECK(all_found(trace, line_reached(trace, {program, 9})).empty());
    CHECK(all_found(trace, function_entered("TICK")) == Steps{called});
    CHECK(all_found(trace, function_entered("event_add")).size() >= 5);
    CHECK(all_found(trace, time_reached(1100ms)) == Steps{first_step(trace, Step::sleep_ends)});
    CHECK(all_found(trace, sentence_contains("sigusr1")) ==
          all_found(trace, sentence_contains("SIGUSR1")));
    CHECK(trace.records[all_found(trace, sentence_contains("超时")).back()].event() ==
          event_called(trace, "超时"));
  }
}

TEST_CASE("a line of the engine stands for the steps that are about it") {
  const Trace& trace = relay_trace(Engine::classic);
  const StepIndex due = first_step(trace, Step::timer_due);
  const Place& place = trace.place(trace.records[due].place);
  CHECK(all_found(trace, line_reached(trace, {place.file, place.line})).at(0) == due);
}

TEST_CASE("a search backwards misses no step where it passes from one stretch to the next") {
  const Trace trace = SampleProgram(ticking).record();
  REQUIRE(trace.records.size() > 8000);
  Player player(trace);
  for (const StepIndex wanted : {0, 1, 2047, 2048, 2049, 4095, 4096, 4097}) {
    player.go_to(8000);
    player.find(Direction::backwards,
                [&](const Replay& replay) { return replay.step() <= wanted; });
    settle(player);
    CHECK(player.replay().step() == wanted);
  }
}

TEST_CASE("a search can be stopped, and never passes the barrier") {
  Player player(relay_trace(Engine::classic));
  player.set_barrier(40);
  player.go_to(10);
  player.find(Direction::forwards, function_entered("tick"));
  settle(player);
  CHECK(player.finding() == Player::Finding::missed);
  CHECK(player.replay().step() == 10);

  player.find(Direction::backwards, function_entered("main"));
  player.update({});
  CHECK(player.finding() == Player::Finding::under_way);
  player.stop();
  CHECK(player.finding() == Player::Finding::stopped);
  CHECK(player.replay().step() == 10);
}

TEST_CASE("a live program is paused exactly on the step that is found") {
  const SampleProgram program(relay);
  Player player(start_run(program.spec));
  settle(player);
  player.find(Direction::forwards, function_entered("readable"));
  settle(player);
  CHECK(player.replay().moment().record.kind == Step::callback);
  CHECK(player.at_newest());
}

// Counts how often the program is told to go further. Each time costs a round trip.
class CountedRun final : public LiveRun {
 public:
  CountedRun(const RunSpec& spec, std::set<std::size_t>& limits)
      : run_(start_run(spec)), limits_(limits) {}

  [[nodiscard]] const Trace& trace() const override { return run_->trace(); }
  [[nodiscard]] Status status() const override { return run_->status(); }
  void allow(std::size_t steps) override {
    limits_.insert(steps);
    run_->allow(steps);
  }
  void allow_until(Micros time) override { run_->allow_until(time); }
  void collect(Micros patience) override { run_->collect(patience); }
  void act(const Action& action) override { run_->act(action); }

 private:
  std::unique_ptr<LiveRun> run_;
  std::set<std::size_t>& limits_;
};

TEST_CASE("a live program runs to a time in one go, and is paused exactly there") {
  const SampleProgram program(R"(static struct event timer; static struct timeval soon = {0, 1000};
  static void tick(int fd, short what, void* arg) { evtimer_add(&timer, &soon); }
  int main() { event_init(); evtimer_set(&timer, tick, 0); tick(0, 0, 0); event_dispatch(); })");
  std::set<std::size_t> limits;
  Player player(std::make_unique<CountedRun>(program.spec, limits));
  settle(player);
  for (const Micros time : {1s, 2s}) {
    player.find(Direction::forwards, time_reached(time), time);
    settle(player);
    player.update(1ms);
    CHECK(player.replay().record().time() == time);
    CHECK(player.at_newest());
    CHECK(player.status() == LiveRun::Status::paused);
  }
  CHECK(player.replay().step() > 20'000);
  CHECK(limits.size() <= 3);
  const StepIndex found = player.replay().step();
  player.step();
  settle(player);
  CHECK(player.trace().records.size() == found + 2);
}

TEST_CASE("stepping passes over a hidden event, both ways") {
  const Trace& trace = relay_trace(Engine::classic);
  Player player(trace);
  player.hidden_events = {"tick"};
  player.next_callback();
  settle(player);
  CHECK(player.replay().moment().name() == "readable");
  while (player.replay().step() > 0) {
    player.back();
    CHECK(player.replay().moment().name() != "tick");
  }
  while (player.can_go_on()) {
    player.step();
    settle(player);
    CHECK(player.replay().moment().name() != "tick");
  }
}
