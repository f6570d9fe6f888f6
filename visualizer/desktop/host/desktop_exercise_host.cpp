#include "desktop/host/desktop_exercise_host.h"

#include <utility>

#include "desktop/files/user_folders.h"
#include "desktop/grading/marker.h"
#include "runner/system/file_watch.h"
#include "runner/system/installation.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

class SavedAttempts : public Attempts {
 public:
  SavedAttempts(Exercise exercise, const fs::path& file)
      : exercise_(std::move(exercise)), file_(file), watch_({file}) {}

  std::optional<Marking> poll() override {
    std::unique_ptr<Marker> marker = std::move(marker_);  // an error ends it
    if (watch_.changed() || std::exchange(first_, false)) {
      marker = std::make_unique<Marker>(exercise_, std::vector<HandedIn>{{file_, file_.filename()}},
                                        MarkerOptions{});
    }
    std::optional<Marking> marking =
        marker ? marker->advance(std::chrono::milliseconds(15)) : std::nullopt;
    if (!marking) marker_ = std::move(marker);
    return marking;
  }

  [[nodiscard]] bool busy() const override { return marker_ != nullptr; }

 private:
  Exercise exercise_;
  fs::path file_;
  FileWatch watch_;
  std::unique_ptr<Marker> marker_;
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
  return std::make_unique<SavedAttempts>(exercise, file);
}

}  // namespace loopscope
