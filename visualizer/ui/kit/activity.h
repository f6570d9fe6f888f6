// One thing that a user can be busy with: a lesson, or a run.
#pragma once

#include <memory>

#include "ui/kit/frame.h"

namespace loopscope {

class Activity {
 public:
  enum class Then : std::uint8_t { stay, leave };

  virtual ~Activity() = default;

  // Either may throw Error, which the user is shown.
  virtual Then draw(Frame& frame) = 0;
  virtual bool poll() = 0;  // as Screen::poll
  // What the user chose to go on to, once they have left. Null for the home screen.
  virtual std::unique_ptr<Activity> successor() { return nullptr; }
};

}  // namespace loopscope
