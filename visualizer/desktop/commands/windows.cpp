#include "desktop/commands/windows.h"

#include <fmt/format.h>

#include "desktop/host/desktop_host.h"
#include "desktop/window/window.h"
#include "runner/run.h"
#include "trace/words.h"
#include "ui/screens/application.h"
#include "ui/screens/exercise/exercise_activity.h"
#include "ui/screens/lesson/lesson_activity.h"
#include "ui/screens/run/compare_activity.h"
#include "ui/screens/run/run_activity.h"

namespace loopscope {
namespace {

// Both runs are held whole, and must end before the window can open.
constexpr std::size_t usual_steps_to_compare = 500'000;

// `begin` makes the first activity, or nothing for the lesson list.
void show_application(Course course,
                      const std::function<std::unique_ptr<Activity>(DesktopHost&)>& begin) {
  Surface surface(std::nullopt, true);
  DesktopHost host(std::move(course));
  Application application(host);
  application.open(begin(host));
  show_window(surface, application);
}

void show_folder(const std::filesystem::path& folder) {
  show_application(bundled_library().course_in(folder), [&](DesktopHost& host) {
    host.follow_folder(folder);
    return nullptr;
  });
}

Trace record_to_compare(RunSpec spec, Engine engine) {
  spec.engine = engine;
  Trace trace = record_run(spec, Streams::captured);
  if (trace.records.empty()) {
    throw Error(
        fmt::format("{} does not compile for the {} engine. To be compared, a program may use only "
                    "what <event.h> has in both.\n{}",
                    trace.program, engine_text(engine), trace.ending->detail));
  }
  return trace;
}

}  // namespace

void open_lesson_list() {
  show_application(bundled_library().bundled_course(), [](Host&) { return nullptr; });
}

void open_exercise_in_window(const Exercise& exercise, const std::filesystem::path& file) {
  show_application(bundled_library().bundled_course(), [&](Host& host) {
    host.progress().exercises[exercise.cover.key].file = file;
    return std::make_unique<ExerciseActivity>(host, exercise);
  });
}

void open_playground() {
  Surface surface(std::nullopt, true);
  DesktopHost host(bundled_library().bundled_course());
  Application application(host);
  application.open_playground();
  show_window(surface, application);
}

void open_in_window(const std::string& what, const std::string& step) {
  if (const auto lesson = lesson_from(what); lesson && step.empty()) {
    return show_application(bundled_library().bundled_course(), [&](Host& host) {
      return std::make_unique<LessonActivity>(host, *lesson);
    });
  }
  if (std::filesystem::is_directory(what) && !is_lesson_folder(what)) return show_folder(what);

  auto player = std::make_unique<Player>(trace_from(what));
  if (!step.empty()) player->go_to(step_from(step, player->trace()));
  show_application(bundled_library().bundled_course(),
                   [&](Host&) { return std::make_unique<RunActivity>(std::move(player)); });
}

void run_in_window(const ProgramArguments& program) {
  const RunSpec spec = run_spec_from(program);
  show_application(bundled_library().bundled_course(),
                   [&](Host& host) { return std::make_unique<RunActivity>(host, spec); });
}

void compare_in_window(const ProgramArguments& program) {
  RunSpec spec = run_spec_from(program);
  if (program.clock.empty()) spec.clock = Clock::virtual_time;
  if (program.max_steps.empty()) spec.max_steps = usual_steps_to_compare;
  Trace classic = record_to_compare(spec, Engine::classic);
  Trace modern = record_to_compare(spec, Engine::modern);
  show_application(bundled_library().bundled_course(), [&](Host&) {
    return std::make_unique<CompareActivity>(std::move(classic), std::move(modern));
  });
}

}  // namespace loopscope
