// One thing that a user can be busy with: a lesson, or a run.
#pragma once

#include <memory>

#include "ui/kit/frame.h"

namespace loopscope {

struct Exercise;
struct Lesson;

// Where to go on to. Both are null for the home screen.
struct Sequel {
  const Exercise* exercise = nullptr;
  const Lesson* lesson = nullptr;

  [[nodiscard]] bool exists() const { return exercise != nullptr || lesson != nullptr; }
};

class Activity {
 public:
  enum class Then : std::uint8_t { stay, leave };

  virtual ~Activity() = default;

  // Either may throw Error, which the user is shown.
  virtual Then draw(Frame& frame) = 0;
  virtual bool poll() = 0;  // as Screen::poll
  // What the user chose to go on to, once they have left.
  [[nodiscard]] virtual Sequel sequel() const { return {}; }
};

}  // namespace loopscope
