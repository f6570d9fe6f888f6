#include "course/catalog/library.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/catalog/exercise_catalog.h"
#include "course/text/yaml_list.h"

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

std::vector<LearningPath> read_paths(const fs::path& file, const std::vector<fs::path>& folders) {
  std::vector<LearningPath> paths;
  read_yaml_list(file, "paths", [&](const YAML::Node& node) {
    allow_keys(node, {"title", "about", "lessons"});
    LearningPath path{text_at(node, "title"), node["about"] ? text_at(node, "about") : ""};
    const auto refuse = [&](const std::string& why) { throw Mistake(line_of(node), why); };
    if (trimmed(path.title).empty() ||
        std::ranges::count(paths, path.title, &LearningPath::title) > 0)
      refuse("each path needs a title of its own.");
    for (const std::string& wanted : list_at(node, "lessons")) {
      const auto folder = std::ranges::find_if(
          folders, [&](const fs::path& one) { return lesson_is_called(one.filename(), wanted); });
      if (folder == folders.end()) {
        refuse(fmt::format(
            "this folder has no lesson \"{}\". Give numbers or names in brackets, as in [{}].",
            wanted, folders.front().filename().string()));
      }
      if (std::ranges::count(path.lessons, folder->filename().string()) > 0)
        refuse(fmt::format("lesson \"{}\" is on this path twice.", wanted));
      path.lessons.push_back(folder->filename());
    }
    if (path.lessons.empty()) refuse("list the path's \"lessons\", as in [1, 2, heap].");
    paths.push_back(std::move(path));
  });
  return paths;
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
  try {
    if (std::error_code missing; fs::exists(folder / paths_file_name, missing))
      course.paths = read_paths(folder / paths_file_name, folders);
  } catch (const Error& mistake) {
    course.mistakes.emplace_back(mistake.what());
    course.paths_are_faulty = true;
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
