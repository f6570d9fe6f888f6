#include "desktop/commands/exercises.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "course/check/links_out.h"
#include "course/exercise/proof.h"
#include "course/text/write_if_missing.h"
#include "desktop/commands/windows.h"
#include "desktop/files/progress_file.h"
#include "desktop/grading/marker.h"
#include "desktop/grading/workers.h"
#include "desktop/host/desktop_exercise_host.h"
#include "runner/system/descriptor.h"
#include "runner/system/installation.h"
#include "runner/system/sandbox.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

void print_messages(const std::vector<std::string>& messages) {
  std::fflush(stdout);
  if (!messages.empty()) fmt::print(stderr, "{}\n", fmt::join(messages, "\n"));
}

std::string terminal_text(const Prose& prose) {
  std::vector<std::string> blocks;
  for (const Block& block : prose) {
    blocks.push_back(fmt::format("{}{}{}", block.marker, block.marker.empty() ? "" : " ",
                                 trimmed(block.text())));
  }
  return fmt::format("{}", fmt::join(blocks, "\n\n"));
}

std::string task_text(const Exercise& exercise) {
  std::string text = terminal_text(exercise.task);
  for (std::size_t stage = 0; stage < exercise.stages.size(); ++stage) {
    text += fmt::format("\n\nStage {}: {} ({})\n\n{}", stage + 1, exercise.stages[stage].title,
                        count_text(exercise.points_of(stage), "point"),
                        terminal_text(exercise.stages[stage].task));
  }
  return text;
}

int print_exercises(const ExerciseList& list) {
  Progress progress = ProgressFile().progress;
  std::size_t widest = 0;
  for (const Exercise& exercise : list.exercises)
    widest = std::max(widest, exercise.cover.name.size());
  for (const Exercise& exercise : list.exercises) {
    const ExerciseProgress& done = progress.exercises[exercise.cover.key];
    fmt::print("{:<{}}  {}{}\n", exercise.cover.name, widest, exercise.cover.title,
               done.passed         ? " (passed)"
               : done.file.empty() ? ""
                                   : " (begun)");
  }
  print_messages(list.mistakes);
  return list.mistakes.empty() ? 0 : 1;
}

void change_progress(const Exercise& exercise,
                     const std::function<void(ExerciseProgress&)>& change) {
  ProgressFile file;
  change(file.progress.exercises[exercise.cover.key]);
  file.save();
  if (const auto message = file.take_message()) print_messages({*message});
}

// Those of one stage, counted from 1, or all of them.
std::span<const Hint> hints_asked_for(const Exercise& exercise, std::optional<std::size_t> stage) {
  if (!stage) return exercise.hints;
  if (*stage < 1 || *stage > exercise.stages.size()) {
    throw Error(fmt::format("there is no stage {}: {} has {}", *stage, exercise.cover.name,
                            count_text(std::ssize(exercise.stages), "stage")));
  }
  return exercise.hints_of(*stage - 1);
}

void print_one_more_hint(const Exercise& exercise, std::optional<std::size_t> stage) {
  const std::span<const Hint> hints = hints_asked_for(exercise, stage);
  if (hints.empty()) return fmt::print("This {} has no hints.\n", stage ? "stage" : "exercise");
  const auto earlier = static_cast<int>(hints.data() - exercise.hints.data());
  const auto count = static_cast<int>(hints.size());
  change_progress(exercise, [&](ExerciseProgress& progress) {
    const int shown = std::clamp(progress.hints, earlier, earlier + count - 1) - earlier + 1;
    progress.hints = std::max(progress.hints, earlier + shown);
    for (int hint = 0; hint < shown; ++hint) {
      fmt::print(
          "Hint {} of {}{}: {}\n", hint + 1, count,
          exercise.stages.empty() ? "" : fmt::format(", for stage {}", hints[hint].stage + 1),
          terminal_text(hints[hint].text));
    }
  });
}

bool has_display() {
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY"}, [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  });
}

// One problem a line or more, or nothing. It uses a sandbox if it can, as `grade` will.
std::string problems_with(const Exercise& exercise) {
  const auto run = [](const Exercise& same, const std::string& source, RunUntil until) {
    return mark_source(
        same, source,
        {.in_sandbox = !obstacle_to_sandbox(), .stops_at_fault = until == RunUntil::first_fault});
  };
  std::vector<std::string> problems = links_out_of(exercise.cover.folder);
  if (problems.empty()) problems = check_exercise(exercise, run, data_folder());
  return fmt::format("{}", fmt::join(problems, "\n"));
}

}  // namespace

int hand_out_exercise(const ExerciseArguments& arguments) {
  const ExerciseCatalog catalog = bundled_catalog();
  if (arguments.name.empty()) return print_exercises(catalog.bundled());
  if (!catalog.folder_of(arguments.name)) {
    const ExerciseList list = catalog.in(arguments.name);
    if (list.exercises.size() + list.mistakes.size() > 0) return print_exercises(list);
  }
  const Exercise exercise = catalog.load(arguments.name);
  if (arguments.hint) {
    print_one_more_hint(exercise, arguments.stage);
    return 0;
  }

  const ExerciseCatalog::Copy copy = catalog.hand_out(exercise, ".");
  change_progress(exercise, [&](ExerciseProgress& progress) { progress.file = copy.file; });
  fmt::print("{}\n", copy.file.string());
  print_messages(
      {copy.is_new ? "Edit this file." : "This file was there already, and is left as it is."});
  for (const fs::path& header : copy.differing_headers) {
    print_messages(
        {fmt::format("The {} that is here is not this exercise's. Checks use the exercise's own.",
                     header.filename().string())});
  }
  if (has_display() && !arguments.no_window) {
    try {
      open_exercise_in_window(exercise, copy.file);
      return 0;
    } catch (const Error& error) {
      print_messages({error.what()});
    }
  }
  print_messages(
      {"", exercise.cover.title, "", task_text(exercise), "",
       fmt::format("To check it: loopscope grade {} {}", arguments.name, exercise.file_name()),
       fmt::format("For a hint:  loopscope exercise {} --hint{}", arguments.name,
                   exercise.stages.empty() ? "" : " --stage 1")});
  return 0;
}

ExerciseList exercises_to_check(const std::string& argument) {
  const ExerciseCatalog catalog = bundled_catalog();
  if (argument.empty()) return catalog.bundled();
  if (!fs::is_directory(argument) && bundled_library().folder_of(argument)) return {};
  return catalog.in(fs::is_directory(argument) ? fs::path(argument)
                                               : catalog.folder_of(argument).value_or(argument));
}

std::ptrdiff_t check_exercises(const ExerciseList& list) {
  print_messages(list.mistakes);
  auto failed = std::ssize(list.mistakes);
  std::map<std::size_t, std::string> results;
  std::size_t next = 0;  // they are printed in order
  run_jobs(
      list.exercises.size(), [&](std::size_t at) { return problems_with(list.exercises[at]); },
      [&](std::size_t at, const std::string& text) {
        for (results[at] = text; results.contains(next); ++next) {
          const Exercise& exercise = list.exercises[next];
          const bool holds = results[next].empty();
          fmt::print("{:<6}  {} ({}, {})\n", holds ? "ok" : "FAILED", exercise.cover.name,
                     exercise.lab ? "lab" : "exercise",
                     count_text(std::ssize(exercise.checks), "check"));
          if (!holds) print_messages({results[next]});
          failed += holds ? 0 : 1;
        }
      });
  return failed;
}

}  // namespace loopscope
