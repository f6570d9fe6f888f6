// Reads a lesson again whenever its author saves it, and tries it before it replaces the old one.
#pragma once

#include "course/playback/route.h"

namespace loopscope {

class LessonReload {
 public:
  // Gives the lesson once after each save. Throws Error if it has a mistake.
  using Watch = std::function<std::optional<Lesson>()>;
  using Starter = std::function<std::unique_ptr<Player>(const Lesson&)>;

  struct Version {
    Lesson lesson;
    std::unique_ptr<Player> player;
  };

  LessonReload(Watch saved, Starter start) : saved_(std::move(saved)), start_(std::move(start)) {}

  // Call it often. Returns a new version once its program has started and, on the virtual clock,
  // every page has found its step.
  std::optional<Version> poll();

  // Why the latest save was not taken; empty if it was.
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  bool passes_trial();

  Watch saved_;
  Starter start_;
  std::optional<Version> candidate_;
  std::optional<Route> route_;  // of the candidate
  std::string problem_;
};

}  // namespace loopscope
