#include "random_program.h"
#include "same_as_memory.h"
#include "seeking.h"

namespace loopscope::testing {

TEST_CASE("the state rebuilt from a random program's trace equals the reactor's memory") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Recording recording;
    RandomProgram(seed, [&](const event_base& base, const std::vector<event*>& events) {
      require_same(recording, base);
      for (const event* ev : events) require_same(recording, *ev);
    }).run(150);

    const BaseState& freed = recording.state().bases.back();
    CHECK(freed.life == Life::freed);
    CHECK(freed.event_count == 0);
    CHECK(freed.event_count_active == 0);
  }
}

TEST_CASE("going forwards, going back and jumping to a step give the same state") {
  for (unsigned seed = 0; seed < 3; ++seed) {
    CAPTURE(seed);
    Recording recording;
    RandomProgram(seed, [](const auto&...) {}).run(150);
    require_seeking_agrees(recording.trace, seed);
  }
}

}  // namespace loopscope::testing
