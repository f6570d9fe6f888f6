#pragma once

#include "ui/host/exercise_host.h"

namespace loopscope {

ExerciseCatalog bundled_catalog();

class DesktopExerciseHost : public ExerciseHost {
 public:
  const ExerciseList& exercises() override;
  std::filesystem::path own_copy(const Exercise& exercise,
                                 const std::filesystem::path& last) override;
  std::unique_ptr<Attempts> watch(const Exercise& exercise,
                                  const std::filesystem::path& file) override;

 private:
  std::optional<ExerciseList> exercises_;  // read when first wanted
};

}  // namespace loopscope
