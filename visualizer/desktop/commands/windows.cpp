#include "desktop/commands/windows.h"

#include <fmt/format.h>

#include "desktop/host/desktop_host.h"
#include "desktop/window/window.h"
#include "runner/run.h"
#include "trace/words.h"
#include "ui/screens/application.h"
#include "ui/screens/exercise/exercise_activity.h"
#include "ui/screens/lesson/lesson_activity.h"
#include "ui/screens/playground/playground_activity.h"
#include "ui/screens/run/compare_activity.h"
#include "ui/screens/run/run_activity.h"

namespace loopscope {
namespace {

// Both runs are held whole, and must end before the window can open.
constexpr std::size_t usual_steps_to_compare = 500'000;

// `begin` makes the first activity, or nothing for the home screen.
void show_application(const std::function<std::unique_ptr<Activity>(Host&)>& begin,
                      const std::filesystem::path& own_course = {}) {
  DesktopHost host;
  if (!own_course.empty()) host.follow_folder(own_course);
  Surface surface(std::nullopt, true);
  Application application(host);
  application.open(begin(host));
  show_window(surface, application);
}

std::unique_ptr<Activity> no_activity(Host& /*host*/) {
  return nullptr;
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
  show_application(no_activity);
}

void open_exercise_in_window(const Exercise& exercise, const std::filesystem::path& file) {
  show_application([&](Host& host) {
    host.progress().exercises[exercise.cover.key].file = file;
    return std::make_unique<ExerciseActivity>(host, exercise);
  });
}

void open_playground() {
  show_application([](Host& host) { return std::make_unique<PlaygroundActivity>(host); });
}

void open_in_window(const std::string& what, const std::string& step) {
  if (const auto lesson = lesson_from(what); lesson && step.empty()) {
    return show_application(
        [&](Host& host) { return std::make_unique<LessonActivity>(host, *lesson); });
  }
  if (std::filesystem::is_directory(what) && !is_lesson_folder(what))
    return show_application(no_activity, what);

  auto player = std::make_unique<Player>(trace_from(what));
  if (!step.empty()) player->go_to(step_from(step, player->trace()));
  show_application([&](Host&) { return std::make_unique<RunActivity>(std::move(player)); });
}

void run_in_window(const ProgramArguments& program) {
  const RunSpec spec = run_spec_from(program);
  show_application([&](Host& host) { return std::make_unique<RunActivity>(host, spec); });
}

void compare_in_window(const ProgramArguments& program) {
  RunSpec spec = run_spec_from(program);
  if (program.clock.empty()) spec.clock = Clock::virtual_time;
  if (program.max_steps.empty()) spec.max_steps = usual_steps_to_compare;
  Trace classic = record_to_compare(spec, Engine::classic);
  Trace modern = record_to_compare(spec, Engine::modern);
  show_application([&](Host&) {
    return std::make_unique<CompareActivity>(std::move(classic), std::move(modern));
  });
}

}  // namespace loopscope
