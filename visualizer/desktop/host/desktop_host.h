// Runs lessons live, and keeps progress in the user's state folder.
#pragma once

#include "course/reference/reference.h"
#include "desktop/files/progress_file.h"
#include "desktop/host/desktop_exercise_host.h"
#include "desktop/host/desktop_files.h"
#include "ui/editor/document.h"
#include "ui/host/host.h"

namespace loopscope {

class DesktopHost : public Host {
 public:
  const Course& course() override;
  std::unique_ptr<Player> start(const Lesson& lesson) override;
  // Takes the course in this folder in place of the bundled one, and keeps in step with it.
  void follow_folder(const std::filesystem::path& folder);
  bool refresh_course() override;
  LessonReload::Watch watch_lesson(const Lesson& lesson) override;
  const Reference& reference() override;
  Problem problem(ProblemStyle style) override;
  Trace run_of(const Problem& problem) override;
  [[nodiscard]] bool runs_programs() const override { return true; }
  std::unique_ptr<Player> start(const RunSpec& spec) override;
  Rerun::SaveWatch watch(const RunSpec& spec) override;
  RunSpec own_copy(const Lesson& lesson) override;
  ExerciseHost* exercise_host() override { return &exercise_host_; }
  Files* files() override { return &files_; }
  Documents* documents() override;
  std::string save_file(const std::string& name, std::string_view bytes) override;
  Progress& progress() override { return file_.progress; }
  std::optional<std::string> save_progress() override;
  bool retry_saving_progress() override { return file_.retry(); }

 private:
  std::optional<Course> course_;  // read when first wanted, as the reference is
  std::filesystem::path folder_;
  std::function<bool()> folder_changed_;
  DesktopExerciseHost exercise_host_;
  std::optional<Reference> reference_;
  DesktopFiles files_;
  std::optional<Documents> documents_;
  ProgressFile file_;
};

}  // namespace loopscope
