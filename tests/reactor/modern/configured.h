// What the modern engine's tests add to the common fixture.
#pragma once

#include <event2/thread.h>

#include "fixture.h"

namespace loopscope::testing {

// Sets a variable of the environment while it exists.
class Variable {
 public:
  explicit Variable(const char* name) : name_(name) { setenv(name, "1", 1); }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { unsetenv(name_); }

 private:
  const char* name_;
};

inline void do_nothing(int /*fd*/, short /*what*/, void* /*arg*/) {}

}  // namespace loopscope::testing
