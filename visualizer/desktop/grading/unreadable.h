#pragma once

#include "trace/error.h"

namespace loopscope {

// What was handed in cannot be graded. Any other Error is the machine's, and is never a mark.
class Unreadable : public Error {
 public:
  using Error::Error;
};

}  // namespace loopscope
