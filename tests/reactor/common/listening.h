// Watches the engine from inside the test's own process.
#pragma once

#include <functional>

#include "trace/trace.h"

namespace loopscope::testing {

// Hears every step while it exists, and decides which allocations fail.
class Listening {
 public:
  explicit Listening(std::function<void(const Report&)> hear) : hear_(std::move(hear)) {
    static constexpr Listener relay{
        .report = [](const Report& report) { current->hear_(report); },
        .enter = [](const Site&, const void*) { return std::uint32_t{0}; },
        .leave = [](std::uint32_t) {},
        .introduce = [](const void*, AnyFunction) {},
        .name = [](const void*, const char*) {},
        .alias = [](const void*, AnyFunction) {},
        .begin_object = [](const void*, const char*) {},
        .set_owner = [](const void*, const void*) {},
        .refuses_allocation = [] { return --current->failing_allocation == 0; }};
    current = this;
    listener = &relay;
  }
  Listening(const Listening&) = delete;
  Listening& operator=(const Listening&) = delete;
  ~Listening() { listener = nullptr; }

  int failing_allocation = 0;  // 1 fails the next one, 2 the one after

 private:
  static inline Listening* current = nullptr;
  std::function<void(const Report&)> hear_;
};

}  // namespace loopscope::testing
