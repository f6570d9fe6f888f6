// Plays the recordings that were made with the site.
#pragma once

#include "course/reference/reference.h"
#include "ui/host/host.h"
#include "web/site_contents.h"
#include "web/stored_progress.h"

namespace loopscope {

class WebHost : public Host {
 public:
  WebHost();

  const Course& course() override { return course_; }
  // A recording that has not arrived yet plays as a run that has yet to take its first step.
  std::unique_ptr<Player> start(const Lesson& lesson) override;
  [[nodiscard]] bool has_recording(const Lesson& lesson) const;

  [[nodiscard]] bool runs_programs() const override { return false; }
  std::unique_ptr<Player> start(const RunSpec&) override { refuse(); }
  Rerun::SaveWatch watch(const RunSpec&) override { refuse(); }
  RunSpec own_copy(const Lesson&) override { refuse(); }

  const Reference& reference() override;
  Problem problem(ProblemStyle style) override;
  Trace run_of(const Problem& problem) override;

  std::string save_file(const std::string& name, std::string_view bytes) override;

  Progress& progress() override { return stored_.progress; }
  std::optional<std::string> save_progress() override;
  bool retry_saving_progress() override { return stored_.retry(); }

 private:
  [[noreturn]] static void refuse();

  SiteContents contents_;
  Course course_;
  std::optional<Reference> reference_;
  StoredProgress stored_;
};

}  // namespace loopscope
