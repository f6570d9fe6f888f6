#include <unistd.h>

#include <fstream>

#include "course/check/check.h"
#include "targets/targets.h"
#include "trace/error.h"
#include "trace/file.h"

namespace loopscope::fuzz {
namespace {

namespace fs = std::filesystem;

struct LessonFolder {
  LessonFolder() {
    fs::create_directory(path);
    std::ofstream(path / "program.c") << "int main(void) { return 0; }\n";
  }
  LessonFolder(const LessonFolder&) = delete;
  LessonFolder& operator=(const LessonFolder&) = delete;
  ~LessonFolder() { fs::remove_all(path); }

  fs::path path = fs::temp_directory_path() / ("loopscope-fuzz-" + std::to_string(getpid()));
};

}  // namespace

// Its program is never run: its cues and facts are tried on a saved trace.
std::string use_as_lesson(std::string_view bytes) {
  static const LessonFolder folder;
  static const Trace run =
      load_trace(LOOPSCOPE_SOURCE_DIR "/tests/visualizer/runner/format-1.trace");
  std::ofstream(folder.path / lesson_file_name, std::ios::binary) << bytes;
  Lesson lesson;
  try {
    lesson = load_lesson(folder.path);
  } catch (const Error& refusal) {
    return refusal.what();
  }
  check_lesson(lesson, [](const Lesson&) { return run; }, LOOPSCOPE_SOURCE_DIR);
  return {};
}

}  // namespace loopscope::fuzz
