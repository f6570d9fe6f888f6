// Finds lessons: the bundled ones, and those in any other folder.
#pragma once

#include "course/format/lesson.h"

namespace loopscope {

inline constexpr std::string_view paths_file_name = "paths.yaml";

// A way through some of a course's lessons.
struct LearningPath {
  std::string title;  // the student's choice is kept by it
  std::string about;
  std::vector<std::string> lessons;  // by Lesson::name
};

struct Course {
  std::vector<Lesson> lessons;        // by number, then by name
  std::vector<std::string> mistakes;  // one for each file that could not be read
  std::vector<LearningPath> paths;
  bool paths_are_faulty = false;  // the last of the mistakes then says how
};

bool is_lesson_folder(const std::filesystem::path& folder);
// Whether "8", "heap" or "08-heap" stands for the lesson of this name.
bool lesson_is_called(const std::string& name, const std::string& wanted);

class Library {
 public:
  explicit Library(std::filesystem::path bundled) : bundled_(std::move(bundled)) {}

  [[nodiscard]] Course bundled_course() const { return course_in(bundled_); }
  // The folder is one lesson, or holds several. Throws Error if it is neither.
  [[nodiscard]] Course course_in(const std::filesystem::path& folder) const;

  // From a lesson's folder or file, or a bundled one's number or name: "8", "heap" or "08-heap".
  [[nodiscard]] std::optional<std::filesystem::path> folder_of(const std::string& lesson) const;
  [[nodiscard]] Lesson load(const std::filesystem::path& folder) const;

 private:
  std::filesystem::path bundled_;
};

}  // namespace loopscope
