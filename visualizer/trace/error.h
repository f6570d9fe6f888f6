#pragma once

#include <stdexcept>

namespace loopscope {

// A failure that the user can act on. Its text names the cause and is shown as it is.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace loopscope
