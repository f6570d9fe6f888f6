#include "model/playground/examples.h"

#include <algorithm>

namespace loopscope {

std::span<const PlaygroundExample> playground_examples() {
  using Does = CallbackAction::Kind;
  constexpr auto socket = PlannedEvent::Kind::socket;
  constexpr auto signal = PlannedEvent::Kind::signal;
  static const std::vector<PlaygroundExample> examples{
      {"A timer feeds a socket",
       "on_send writes a byte. on_receive hears of it only after the next wait.",
       {.events = {{.name = "send", .actions = {{Does::provoke, 1}}},
                   {.kind = socket, .name = "receive", .readable_at_start = false}}}},
      {"Three timers",
       "They are added in one order and called in another. Try giving two the same delay.",
       {.events = {{.name = "tea", .milliseconds = 300},
                   {.name = "toast", .milliseconds = 100},
                   {.name = "eggs", .milliseconds = 200}}}},
      {"A slow callback",
       "Both are due at 100 ms, but on_slow keeps on_alarm waiting until 1 s.",
       {.events = {{.name = "slow", .actions = {{Does::take_time, 0, 900}}}, {.name = "alarm"}}}},
      {"Deleted while it waits its turn",
       "Press Next callback: both are due. Then on_first deletes on_second, which is never called.",
       {.events = {{.name = "first", .actions = {{Does::remove, 1}}}, {.name = "second"}}}},
      {"Priorities",
       "Three sockets are ready at once. Count the iterations that it takes to serve them.",
       {.events = {{.kind = socket, .name = "chore", .priority = 2},
                   {.kind = socket, .name = "usual"},
                   {.kind = socket, .name = "urgent", .priority = 0}}}},
      {"Starvation",
       "on_greedy always has another byte, so on_patient is never called. Try equal priorities.",
       {.events = {{.kind = socket,
                    .name = "greedy",
                    .priority = 0,
                    .persistent = true,
                    .actions = {{Does::provoke, 0}}},
                   {.kind = socket, .name = "patient"}}}},
      {"Two signals, one activation",
       "on_burst raises a signal twice. Step, and see on_caught queued once and called twice.",
       {.events = {{.name = "burst", .actions = {{Does::provoke, 1}, {Does::provoke, 1}}},
                   {.kind = signal, .name = "caught", .persistent = true},
                   {.name = "stop", .milliseconds = 500, .actions = {{Does::remove, 1}}}}}},
      {"A repeating timer",
       "With EV_PERSIST, 2.1 calls on_tick until on_stop deletes it. Try it on 1.4.",
       {.engine = Engine::modern,
        .events = {{.name = "tick", .milliseconds = 300, .persistent = true},
                   {.name = "stop", .milliseconds = 1000, .actions = {{Does::remove, 0}}}}}},
  };
  return examples;
}

const PlaygroundExample* example_in(const Scenario& scenario) {
  for (const PlaygroundExample& example : playground_examples()) {
    if (example.scenario.events == scenario.events) return &example;
  }
  return nullptr;
}

void swap_in(Scenario wanted, Scenario& shown, std::vector<Scenario>& shelf) {
  std::erase(shelf, shown);
  if (!shown.events.empty() && example_in(shown) == nullptr) shelf.insert(shelf.begin(), shown);
  std::erase(shelf, wanted);
  shown = std::move(wanted);
}

}  // namespace loopscope
