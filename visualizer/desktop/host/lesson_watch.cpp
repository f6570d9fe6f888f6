#include "desktop/host/lesson_watch.h"

#include <algorithm>

#include "course/format/lesson_images.h"
#include "desktop/files/arguments.h"
#include "runner/system/file_watch.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;
using Files = std::vector<fs::path>;

// Watches a set of files that may itself change.
class ShiftingWatch {
 public:
  explicit ShiftingWatch(Files files) { start_again(std::move(files)); }

  void start_again(Files files) {
    files_ = existing(std::move(files));
    watch_ = FileWatch(files_);
  }

  bool changed(const Files& files) {
    if (existing(files) == files_) return watch_.changed();
    start_again(files);
    return true;
  }

 private:
  static Files existing(Files files) {
    std::error_code missing;
    std::erase_if(files, [&](const fs::path& file) { return !is_regular_file(file, missing); });
    std::ranges::sort(files);
    return files;
  }

  Files files_;
  FileWatch watch_;
};

Files files_of(const Lesson& lesson) {
  Files files{lesson.file(), lesson.saved_trace};
  for (const Files* more : {&lesson.run.program, &lesson.other_files})
    files.insert(files.end(), more->begin(), more->end());
  for (const ProseImage& image : images_of(lesson)) files.push_back(image.file);
  return files;
}

Files lesson_files_in(const fs::path& folder) {
  Files files{folder / paths_file_name};
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    // A lesson cannot be read until its program is there.
    for (const std::string_view name : {lesson_file_name, {"program.c"}, {"program.cpp"}})
      files.push_back(entry.path() / name);
  }
  return files;
}

}  // namespace

LessonReload::Watch watch_lesson_files(const Lesson& lesson) {
  return [folder = lesson.folder, files = files_of(lesson),
          watch = ShiftingWatch(files_of(lesson))]() mutable -> std::optional<Lesson> {
    if (!watch.changed(files)) return std::nullopt;
    Lesson fresh = bundled_library().load(folder);
    if (files_of(fresh) != files) watch.start_again(files = files_of(fresh));
    return fresh;
  };
}

std::function<bool()> watch_course_folder(const fs::path& folder) {
  return [folder, watch = ShiftingWatch(lesson_files_in(folder))]() mutable {
    return watch.changed(lesson_files_in(folder));
  };
}

}  // namespace loopscope
