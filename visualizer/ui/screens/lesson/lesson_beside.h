// The run of the lesson that a page names with "beside:", played to its end for the timeline.
#pragma once

#include "ui/host/host.h"
#include "ui/scene/panel_memory.h"

namespace loopscope {

class LessonBeside {
 public:
  // Starts the other lesson if need be, and lets it go on. True while it has more to show.
  bool poll(Host& host, const Lesson& lesson, const Page& page);
  // It is good until the next poll.
  [[nodiscard]] std::optional<RunBeside> shown(const Lesson& lesson) const;

 private:
  std::string name_;
  std::string title_;  // or why there is no run
  std::unique_ptr<Player> player_;
};

}  // namespace loopscope
