#include <doctest/doctest.h>
#include <sys/mman.h>

#include <atomic>
#include <string>

#include "child.h"
#include "listening.h"

// The main functions of the programs in lessons/examples/.
extern "C" {
int add_common_timeouts();
int add_descriptors();
int add_from_thread();
int add_out_of_memory();
int add_reinsert();
int add_timers();
}

namespace loopscope::testing {

TEST_CASE("the examples take every branch of event_add_nolock_") {
  using Taken = std::array<std::atomic<bool>, step_names.size()>;
  void* shared =
      mmap(nullptr, sizeof(Taken), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Taken& taken = *new (shared) Taken{};
  for (const auto example : {add_common_timeouts, add_descriptors, add_from_thread,
                             add_out_of_memory, add_reinsert, add_timers}) {
    CHECK(status_of([&] {
            const Listening listening(
                [&](const Report& report) { taken[static_cast<std::size_t>(report.step)] = true; });
            _exit(example());
          }) == 0);
  }

  int branches = 0;
  for (std::size_t i = 0; i < step_names.size(); ++i) {
    const std::string name = step_names[i];
    const bool is_classic = static_cast<Step>(i) == Step::add_abandoned;
    if (is_classic || (!name.starts_with("add_") && name != "deadline_set")) continue;
    CAPTURE(name);
    CHECK(taken[i].load());
    ++branches;
  }
  CHECK(branches > 40);
  munmap(shared, sizeof(Taken));
}

}  // namespace loopscope::testing
