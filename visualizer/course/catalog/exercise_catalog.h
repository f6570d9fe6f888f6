// Finds exercises, and hands out their starters.
#pragma once

#include "course/exercise/exercise.h"

namespace loopscope {

struct ExerciseList {
  std::vector<Exercise> exercises;    // by name
  std::vector<std::string> mistakes;  // one for each that could not be read
};

bool is_exercise_folder(const std::filesystem::path& folder);

class ExerciseCatalog {
 public:
  // `sources` holds "lessons" and "reactor".
  explicit ExerciseCatalog(std::filesystem::path sources) : sources_(std::move(sources)) {}

  [[nodiscard]] ExerciseList bundled() const { return in(sources_ / "lessons/exercises"); }
  // The folder is one exercise, or holds any number.
  [[nodiscard]] ExerciseList in(const std::filesystem::path& folder) const;

  // From its folder or file, or a bundled one's name: "11-heartbeat", "heartbeat" or "11".
  [[nodiscard]] std::optional<std::filesystem::path> folder_of(const std::string& name) const;
  // Throws Error if there is none, or it cannot be read.
  [[nodiscard]] Exercise load(const std::string& name) const;

  struct Copy {
    std::filesystem::path file;  // absolute
    bool is_new = false;
    std::vector<std::filesystem::path> differing_headers;  // that were there already
  };
  // Writes the starter and its headers into the folder, but over no file. Throws Error.
  [[nodiscard]] Copy hand_out(const Exercise& exercise, const std::filesystem::path& folder) const;

 private:
  std::filesystem::path sources_;
};

}  // namespace loopscope
