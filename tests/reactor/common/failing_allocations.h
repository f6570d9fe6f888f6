// For tests that run out of memory. The sanitizer finds what they leak.
#pragma once

#include <filesystem>

#include "fixture.h"
#include "listening.h"

namespace loopscope::testing {

inline auto open_descriptors() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

// Fails the first allocation of `attempt`, then the second, until it needs no more than it gets.
// `attempt` is given a function that arms the failure, and tells whether it succeeded.
inline int fail_each_allocation(const std::function<bool(const std::function<void()>&)>& attempt) {
  const Log quiet;
  for (int nth = 1;; ++nth) {
    CAPTURE(nth);
    Listening listening([](const Report&) {});
    const bool succeeded = attempt([&] { listening.failing_allocation = nth; });
    if (listening.failing_allocation <= 0) continue;
    CHECK(succeeded);
    return nth - 1;
  }
}

}  // namespace loopscope::testing
