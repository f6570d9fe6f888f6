#include "course/catalog/exercise_catalog.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/exercise/exercise_files.h"
#include "course/text/write_if_missing.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> exercise_folders(const fs::path& parent) {
  if (is_exercise_folder(parent)) return {parent};
  std::vector<fs::path> folders;
  std::error_code unreadable;
  std::ranges::copy_if(fs::directory_iterator(parent, unreadable), std::back_inserter(folders),
                       is_exercise_folder);
  std::ranges::sort(folders);
  return folders;
}

Exercise named_like(const fs::path& folder) {
  return {.cover = {.name = folder.filename().string()}};
}

}  // namespace

bool is_exercise_folder(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_regular_file(folder / exercise_file_name, unreadable);
}

ExerciseList ExerciseCatalog::in(const fs::path& folder) const {
  ExerciseList list;
  for (const fs::path& one : exercise_folders(folder)) {
    try {
      list.exercises.push_back(load(one));
    } catch (const Error& mistake) {
      list.mistakes.emplace_back(mistake.what());
    }
  }
  return list;
}

std::optional<fs::path> ExerciseCatalog::folder_of(const std::string& name) const {
  const fs::path path = name;
  if (is_exercise_folder(path)) return path.empty() ? "." : path;
  if (path.filename() == exercise_file_name && is_exercise_folder(path.parent_path())) {
    return folder_of(path.parent_path());
  }
  const std::vector<fs::path> folders = exercise_folders(sources_ / "lessons/exercises");
  // A lab may share its number with an exercise, which then comes first.
  for (const bool labs : {false, true}) {
    for (const fs::path& folder : folders) {
      const Exercise bundled = named_like(folder);
      if (bundled.short_name().starts_with("lab-") != labs) continue;
      if (same_ignoring_case(name, bundled.cover.name) ||
          same_ignoring_case(name, bundled.short_name()) ||
          (number_in(name) && number_in(name) == bundled.cover.number())) {
        return folder;
      }
    }
  }
  return std::nullopt;
}

Exercise ExerciseCatalog::load(const std::string& name) const {
  const std::optional<fs::path> folder = folder_of(name);
  if (!folder) {
    std::vector<std::string> names;
    for (const fs::path& one : exercise_folders(sources_ / "lessons/exercises"))
      names.push_back(named_like(one).short_name());
    throw Error(
        fmt::format("there is no exercise \"{}\", and no folder of that name with an {} in it. {}",
                    name, exercise_file_name, suggestion(name, names)));
  }
  Exercise exercise = load_exercise(*folder);
  std::error_code missing;
  if (fs::equivalent(*folder, sources_ / "lessons/exercises" / exercise.cover.name, missing)) {
    exercise.cover.key = exercise.cover.name;
  }
  return exercise;
}

ExerciseCatalog::Copy ExerciseCatalog::hand_out(const Exercise& exercise,
                                                const fs::path& folder) const {
  const fs::path file = fs::absolute(folder / exercise.file_name()).lexically_normal();
  const std::string starter = exercise.starter(sources_);
  Copy copy{file, write_if_missing(file, starter)};
  for (const fs::path& header : headers_in(starter, exercise)) {
    const fs::path beside = file.parent_path() / header.filename();
    const std::string text = read_text(header);
    if (!write_if_missing(beside, text) && read_text(beside) != text)
      copy.differing_headers.push_back(beside);
  }
  return copy;
}

}  // namespace loopscope
