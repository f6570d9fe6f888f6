#include "course/check/changed_lesson.h"

#include <unistd.h>

#include <cstdlib>

#include "course/format/changed_program.h"
#include "course/text/write_if_missing.h"

namespace loopscope {

namespace fs = std::filesystem;

ChangedLesson::ChangedLesson(const Lesson& original, std::size_t page) : lesson(original) {
  lesson.pages = {original.pages[page]};
  Page& only = lesson.pages.front();
  only.cue = parse_cue({"start", only.line});
  only.select.clear();
  only.change.reset();
  lesson.run.time_limit = std::chrono::seconds(60);  // a change may well make the program hang

  std::vector<std::string> texts;
  texts.reserve(original.run.program.size());
  for (std::size_t file = 0; file < original.run.program.size(); ++file)
    texts.push_back(changed_text(original, file, page + 1));

  std::error_code error;
  std::string folder = fs::temp_directory_path(error) / "loopscope-XXXXXX";
  if (error || mkdtemp(folder.data()) == nullptr)
    throw Error("cannot make a temporary folder for the changed program");
  folder_ = folder;
  try {
    for (std::size_t file = 0; file < texts.size(); ++file) {
      fs::path& path = lesson.run.program[file];
      // Its headers are still found where they were.
      lesson.run.compiler_flags.push_back("-iquote" + fs::absolute(path).parent_path().string());
      path = folder_ / std::to_string(file) / path.filename();
      write_if_missing(path, texts[file]);
    }
  } catch (const Error&) {
    fs::remove_all(folder_, error);
    throw;
  }
}

ChangedLesson::~ChangedLesson() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

}  // namespace loopscope
