#include "course/catalog/library.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/catalog/exercise_catalog.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

std::optional<int> number_of(const fs::path& folder) {
  return Lesson{.name = folder.filename().string()}.number();
}

// The subfolders that are lessons, or are numbered like one and are no exercise.
std::vector<fs::path> lesson_folders(const fs::path& parent) {
  std::vector<fs::path> folders;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent, unreadable)) {
    if (is_lesson_folder(entry) ||
        (entry.is_directory(unreadable) && number_of(entry) && !is_exercise_folder(entry))) {
      folders.push_back(entry);
    }
  }
  std::ranges::sort(folders, {}, [](const fs::path& folder) {
    return std::pair(number_of(folder).value_or(INT32_MAX), folder);
  });
  return folders;
}

}  // namespace

bool lesson_is_called(const std::string& name, const std::string& wanted) {
  if (same_ignoring_case(name, wanted)) return true;
  const std::optional<int> number = number_of(name);
  return number && (number == number_in(wanted) ||
                    same_ignoring_case(name.substr(name.find('-') + 1), wanted));
}

bool is_lesson_folder(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_regular_file(folder / lesson_file_name, unreadable);
}

Course Library::course_in(const fs::path& folder) const {
  const std::vector<fs::path> folders =
      is_lesson_folder(folder) ? std::vector{folder} : lesson_folders(folder);
  if (folders.empty()) {
    throw Error(fmt::format("{} holds no lessons. A lesson is a folder with a {} in it.",
                            folder.string(), lesson_file_name));
  }
  Course course;
  for (const fs::path& one : folders) {
    try {
      course.lessons.push_back(load(one));
    } catch (const Error& mistake) {
      course.mistakes.emplace_back(mistake.what());
    }
  }
  return course;
}

std::optional<fs::path> Library::folder_of(const std::string& lesson) const {
  fs::path path = lesson;
  if (path.empty()) return std::nullopt;
  if (is_lesson_folder(path)) return path;
  std::error_code unreadable;
  if (fs::is_regular_file(path, unreadable)) {
    if (path.filename() != lesson_file_name) return std::nullopt;
    return path.has_parent_path() ? path.parent_path() : ".";
  }
  for (const fs::path& folder : lesson_folders(bundled_)) {
    if (lesson_is_called(folder.filename().string(), lesson)) return folder;
  }
  return std::nullopt;
}

Lesson Library::load(const fs::path& folder) const {
  Lesson lesson = load_lesson(folder);
  std::error_code missing;
  if (fs::equivalent(folder, bundled_ / lesson.name, missing)) lesson.key = lesson.name;
  return lesson;
}

}  // namespace loopscope
