#pragma once

#include <algorithm>
#include <map>

#include "model/run/player.h"
#include "visualizer/runner/sample_program.h"

namespace loopscope::testing {

// A timer writes to a socket, whose reader raises a signal, whose callback activates an event.
inline constexpr const char* relay = R"(static struct event a, b, c, d, e, f, g; static int pair[2];
static void last(int fd, short what, void *arg) { event_loopbreak(); }
static void caught(int fd, short what, void *arg) { event_active(&d, EV_READ, 1); }
static void readable(int fd, short what, void *arg) { char x; read(fd, &x, 1); raise(SIGUSR1); }
static void tick(int fd, short what, void *arg) { write(pair[1], "x", 1); usleep(300000); }
static void late(int fd, short what, void *arg) { event_del(&f); }
static void never(int fd, short what, void *arg) {}
int main(void) {
  struct timeval one = {1, 0}, soon = {1, 100000}, far = {9, 0};
  event_init(); socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
  evtimer_set(&a, tick, 0); event_add(&a, &one);
  event_set(&b, pair[0], EV_READ | EV_PERSIST, readable, 0); event_add(&b, 0);
  signal_set(&c, SIGUSR1, caught, 0); event_add(&c, 0);
  evtimer_set(&d, last, 0);
  evtimer_set(&e, late, 0); event_add(&e, &soon);
  evtimer_set(&f, never, 0); loopscope_name(&f, "超时"); event_add(&f, &far);
  evtimer_set(&g, never, 0); loopscope_name(&g, "forgotten");
  event_dispatch();
})";

inline const Trace& relay_trace(Engine engine) {
  static std::map<Engine, Trace> traces;
  if (!traces.contains(engine)) {
    SampleProgram program(relay);
    program.spec.engine = engine;
    traces[engine] = program.record();
  }
  return traces[engine];
}

inline EventId event_called(const Trace& trace, const std::string& name) {
  const auto found = std::ranges::find(trace.events, name, &Identity::name);
  REQUIRE_MESSAGE(found != trace.events.end(), name);
  return static_cast<EventId>(found - trace.events.begin());
}

inline StepIndex first_step(const Trace& trace, Step kind, const std::string& event = "") {
  const auto found = std::ranges::find_if(trace.records, [&](const Record& record) {
    return record.kind == kind && (event.empty() || trace.subject(record).name == event);
  });
  REQUIRE(found != trace.records.end());
  return found - trace.records.begin();
}

inline void settle(Player& player) {
  while (player.moving() || (!player.replay().started() && !player.trace().ending))
    player.update(1s);
}

}  // namespace loopscope::testing
