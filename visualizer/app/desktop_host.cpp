#include "app/desktop_host.h"

#include "model/trace_file.h"
#include "runner/run.h"

namespace loopscope {

std::unique_ptr<Player> DesktopHost::start(const Lesson& lesson) {
  if (!lesson.saved_trace.empty()) return std::make_unique<Player>(load_trace(lesson.saved_trace));
  return std::make_unique<Player>(start_run(lesson.run));
}

std::optional<std::string> DesktopHost::save_progress() {
  file_.save();
  return file_.take_message();
}

}  // namespace loopscope
