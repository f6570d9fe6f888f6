// What exercises need from a system that has files and a compiler.
#pragma once

#include <memory>

#include "course/catalog/exercise_catalog.h"
#include "course/exercise/verdict.h"

namespace loopscope {

// Runs a student's file at once, and again whenever it is saved.
class Attempts {
 public:
  virtual ~Attempts() = default;

  // The marking of an attempt that has just ended. Call it often. A fault of the machine throws
  // Error.
  virtual std::optional<Marking> poll() = 0;
  [[nodiscard]] virtual bool busy() const = 0;
};

class ExerciseHost {
 public:
  virtual ~ExerciseHost() = default;

  virtual const ExerciseList& exercises() = 0;
  // The file that the student last worked on if it is still there, or else a fresh starter.
  virtual std::filesystem::path own_copy(const Exercise& exercise,
                                         const std::filesystem::path& last) = 0;
  virtual std::unique_ptr<Attempts> watch(const Exercise& exercise,
                                          const std::filesystem::path& file) = 0;
};

}  // namespace loopscope
