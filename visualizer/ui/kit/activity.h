// One thing that a user can be busy with: a lesson, or a run.
#pragma once

#include "ui/kit/frame.h"

namespace loopscope {

class Activity {
 public:
  enum class Then : std::uint8_t { stay, leave };

  virtual ~Activity() = default;

  // Either may throw Error, which the user is shown.
  virtual Then draw(Frame& frame) = 0;
  virtual bool poll() = 0;  // as Screen::poll
};

}  // namespace loopscope
