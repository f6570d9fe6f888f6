// What the screens need from the system they run on.
#pragma once

#include <memory>

#include "course/catalog/library.h"
#include "course/playback/lesson_reload.h"
#include "course/playback/progress.h"
#include "course/problems/problem.h"
#include "model/run/rerun.h"

namespace loopscope {

class Documents;
class ExerciseHost;
struct Reference;
class FileExchange;
class Files;

class Host {
 public:
  virtual ~Host() = default;

  virtual const Course& course() = 0;
  // A fresh run of a lesson. Throws Error if there can be none.
  virtual std::unique_ptr<Player> start(const Lesson& lesson) = 0;

  // Where lessons can be edited. The first is true if it has read the course again.
  virtual bool refresh_course() { return false; }
  virtual LessonReload::Watch watch_lesson(const Lesson& /*lesson*/) {
    return [] { return std::nullopt; };
  }

  // Its lessons and tours are started as above. Throws Error if it cannot be read.
  virtual const Reference& reference() = 0;
  // Another problem to practise on, and the whole run of one that this gave.
  virtual Problem problem(ProblemStyle style) = 0;
  virtual Trace run_of(const Problem& problem) = 0;

  // Whether programs can be compiled and run here. If not, the next three throw Error.
  [[nodiscard]] virtual bool runs_programs() const = 0;
  virtual std::unique_ptr<Player> start(const RunSpec& spec) = 0;
  virtual Rerun::SaveWatch watch(const RunSpec& spec) = 0;
  virtual RunSpec own_copy(const Lesson& lesson) = 0;
  // Whether the run on show is one of the lesson's program, and could be made again another way.
  [[nodiscard]] bool can_rerun(const Lesson& lesson) const {
    return runs_programs() && lesson.saved_trace.empty();
  }
  // Null where exercises cannot be done.
  virtual ExerciseHost* exercise_host() { return nullptr; }
  // Null where there are no files to open.
  virtual Files* files() { return nullptr; }
  // For the editor. Null only where programs cannot be run.
  virtual Documents* documents() { return nullptr; }
  // Null where the user sits at the computer that has those files.
  virtual FileExchange* file_exchange() { return nullptr; }

  // Gives the user a file, and never in place of one that they have. Returns where it went. Throws
  // Error.
  virtual std::string save_file(const std::string& name, std::string_view bytes) = 0;

  virtual Progress& progress() = 0;
  // Keeps what has changed. Returns anything that the user should be told about that.
  virtual std::optional<std::string> save_progress() = 0;
  // Tries again to keep what could not be kept. True if nothing would be lost by quitting.
  virtual bool retry_saving_progress() = 0;
};

}  // namespace loopscope
