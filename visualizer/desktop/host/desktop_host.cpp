#include "desktop/host/desktop_host.h"

#include <algorithm>
#include <random>

#include "desktop/files/arguments.h"
#include "desktop/files/edited_file.h"
#include "desktop/files/new_file.h"
#include "desktop/files/own_copy.h"
#include "desktop/files/user_folders.h"
#include "desktop/host/lesson_watch.h"
#include "desktop/host/problem_runs.h"
#include "runner/compile/compilation.h"
#include "runner/run.h"
#include "runner/system/file_watch.h"
#include "runner/system/installation.h"
#include "trace/file.h"

namespace loopscope {

std::unique_ptr<Player> DesktopHost::start(const Lesson& lesson) {
  if (!lesson.saved_trace.empty()) return std::make_unique<Player>(load_trace(lesson.saved_trace));
  return start(lesson.run);
}

const Course& DesktopHost::course() {
  if (!course_) course_ = bundled_library().bundled_course();
  return *course_;
}

void DesktopHost::follow_folder(const std::filesystem::path& folder) {
  course_ = bundled_library().course_in(folder);
  folder_ = folder;
  folder_changed_ = watch_course_folder(folder);
}

bool DesktopHost::refresh_course() {
  if (!course_ || !folder_changed_ || !folder_changed_()) return false;
  Course fresh = bundled_library().course_in(folder_);
  // A lesson that is still there, but now has a mistake, stays in the list as it last was.
  for (std::size_t place = 0; place < course_->lessons.size(); ++place) {
    const Lesson& old = course_->lessons[place];
    if (is_lesson_folder(old.folder) &&
        std::ranges::count(fresh.lessons, old.key, &Lesson::key) == 0) {
      fresh.lessons.insert(fresh.lessons.begin() + std::min(place, fresh.lessons.size()), old);
    }
  }
  course_ = std::move(fresh);
  return true;
}

LessonReload::Watch DesktopHost::watch_lesson(const Lesson& lesson) {
  return watch_lesson_files(lesson);
}

const Reference& DesktopHost::reference() {
  if (!reference_) reference_ = load_reference(data_folder());
  return *reference_;
}

Problem DesktopHost::problem(ProblemStyle style) {
  return make_problem(style, std::random_device()());
}

Trace DesktopHost::run_of(const Problem& problem) {
  return record_problem(problem);
}

std::unique_ptr<Player> DesktopHost::start(const RunSpec& spec) {
  return std::make_unique<Player>(start_run(spec));
}

Rerun::SaveWatch DesktopHost::watch(const RunSpec& spec) {
  return [watch = FileWatch(files_of_program(spec))]() mutable { return watch.changed(); };
}

RunSpec DesktopHost::own_copy(const Lesson& lesson) {
  return own_copy_of(lesson, work_folder());
}

Documents* DesktopHost::documents() {
  if (!documents_) {
    documents_.emplace([](const std::filesystem::path& file) {
      return open_edited_file(file, state_folder() / "drafts");
    });
  }
  return &*documents_;
}

std::string DesktopHost::save_file(const std::string& name, std::string_view bytes) {
  return write_new_file(name, bytes).string();
}

std::optional<std::string> DesktopHost::save_progress() {
  file_.save();
  return file_.take_message();
}

}  // namespace loopscope
