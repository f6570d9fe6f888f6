#include "desktop/host/desktop_exercise_host.h"

#include <utility>

#include "desktop/files/user_folders.h"
#include "runner/system/file_watch.h"
#include "runner/system/installation.h"
#include "runner/trial.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

class SavedAttempts : public Attempts {
 public:
  SavedAttempts(RunSpec spec, const fs::path& file) : spec_(std::move(spec)), watch_({file}) {}

  std::optional<Trace> poll() override {
    if (watch_.changed() || std::exchange(first_, false)) trial_.emplace(spec_);
    std::optional<Trace> trace =
        trial_ ? trial_->advance(std::chrono::milliseconds(15)) : std::nullopt;
    if (trace) trial_.reset();
    return trace;
  }

  [[nodiscard]] bool busy() const override { return trial_.has_value(); }

 private:
  RunSpec spec_;
  FileWatch watch_;
  std::optional<Trial> trial_;
  bool first_ = true;
};

}  // namespace

ExerciseCatalog bundled_catalog() {
  return ExerciseCatalog(data_folder());
}

const ExerciseList& DesktopExerciseHost::exercises() {
  if (!exercises_) exercises_ = bundled_catalog().bundled();
  return *exercises_;
}

fs::path DesktopExerciseHost::own_copy(const Exercise& exercise, const fs::path& last) {
  std::error_code missing;
  if (fs::is_regular_file(last, missing)) return last;
  return bundled_catalog().hand_out(exercise, work_folder() / "exercises").file;
}

std::unique_ptr<Attempts> DesktopExerciseHost::watch(const Exercise& exercise,
                                                     const fs::path& file) {
  return std::make_unique<SavedAttempts>(exercise.run_of(file), file);
}

}  // namespace loopscope
