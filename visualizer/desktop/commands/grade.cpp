#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "course/exercise/exercise_files.h"
#include "desktop/commands/exercises.h"
#include "desktop/files/output_file.h"
#include "desktop/files/progress_file.h"
#include "desktop/grading/grader.h"
#include "desktop/grading/workers.h"
#include "desktop/host/desktop_exercise_host.h"
#include "runner/system/sandbox.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

void require_name_for_csv(const fs::path& output) {
  constexpr std::array other_formats{".xlsx", ".xls", ".ods",  ".numbers", ".tsv",
                                     ".json", ".pdf", ".html", ".docx",    ".md"};
  if (std::ranges::count(other_formats, lower_case(output.extension().string())) == 0) return;
  throw Error(fmt::format("the table is CSV, so it cannot be called {}. End its name in .csv",
                          output.string()));
}

// A student who grades their own copy has passed, just as in the window.
void note_pass(const Exercise& exercise, const fs::path& file) {
  ProgressFile store;
  const auto begun = store.progress.exercises.find(exercise.cover.key);
  std::error_code missing;
  if (begun == store.progress.exercises.end() || !fs::equivalent(begun->second.file, file, missing))
    return;
  begun->second.passed = true;
  store.save();
}

void require_gradable(const Exercise& exercise, const GradeArguments& arguments) {
  for (const fs::path& file : files_of(exercise).unused) {
    if (resembles_checks(file)) throw Error(unused_file_text(exercise, file));
    fmt::print(stderr, "{}\n", unused_file_text(exercise, file));
  }
  if (exercise.checks.empty()) {
    throw Error(fmt::format("{} has no checks, so it cannot grade. Use the copy that has them",
                            arguments.name));
  }
  if (const auto obstacle = arguments.no_sandbox ? std::nullopt : obstacle_to_sandbox()) {
    throw Error(
        fmt::format("submissions cannot be confined here: {}. To run them as you, with your "
                    "files and your network, give --no-sandbox",
                    *obstacle));
  }
  if (!arguments.gradescope.empty() && arguments.files.size() > 1)
    throw Error("--gradescope is for one submission. Name its file or its folder");
}

std::vector<Marks> grade_all(Grader& grader, const std::vector<Submission>& submissions) try {
  if (submissions.size() > 1) grader.run_controls();
  std::vector<Marks> all(submissions.size());
  std::size_t done = 0;
  run_jobs(
      submissions.size(),
      [&](std::size_t at) {
        try {
          return marks_json(grader.grade(submissions[at]));
        } catch (const std::exception& error) {
          throw Error(fmt::format("{} (while grading {})", error.what(), submissions[at].file));
        }
      },
      [&](std::size_t at, const std::string& json) {
        const Marks& marks = all[at] = marks_from_json(json);
        const std::optional<std::size_t> next = marks.next_stage();
        fmt::print(stderr, "[{}/{}] {}: {}, {:g} of {}{}\n", ++done, all.size(), marks.student,
                   marks.result, marks.score(), marks.max_score(),
                   next ? fmt::format(", at stage {}", *next) : "");
      });
  return all;
} catch (const std::runtime_error& error) {
  throw Error(fmt::format("grading has stopped, and no marks are written: {}", error.what()));
}

}  // namespace

int grade(const GradeArguments& arguments) {
  const Exercise exercise = bundled_catalog().load(arguments.name);
  require_gradable(exercise, arguments);
  require_name_for_csv(arguments.output);
  std::optional<OutputFile> table_file;
  std::optional<OutputFile> results_file;
  if (!arguments.output.empty()) table_file.emplace(arguments.output, OutputKind::grades);
  if (!arguments.gradescope.empty())
    results_file.emplace(arguments.gradescope, OutputKind::gradescope);

  const fs::path scratch = make_temporary_folder();
  const Process keeper({.words = {"/bin/true"}, .folder_to_remove = scratch});
  const Micros limit =
      arguments.seconds > 0 ? std::chrono::seconds(arguments.seconds) : usual_time_limit;
  Grader grader(exercise, {limit, !arguments.no_sandbox}, {arguments.traces, arguments.feedback});
  const std::vector<Marks> all = grade_all(
      grader, find_submissions(exercise, arguments.files, results_file.has_value(), scratch));

  std::string table = marks_header();
  std::ptrdiff_t passed = 0;
  for (const Marks& marks : all) {
    table += marks_row(marks);
    if (marks.result != result_text(Verdict::Kind::passed)) continue;
    ++passed;
    note_pass(exercise, marks.file);
  }
  if (table_file) {
    table_file->stream() << table;
    table_file->commit();
  }
  if (results_file) {
    results_file->stream() << gradescope_json(all.front());
    results_file->commit();
  }
  if (arguments.json || !table_file)
    fmt::print("{}", arguments.json ? class_json(exercise.cover.name, all) : table);
  if (std::fflush(stdout) != 0) fail_to("write the table");
  if (all.size() == 1) fmt::print(stderr, "{}", stages_text(all.front()));
  fmt::print(stderr, "loopscope: {} of {} passed\n", passed,
             count_text(std::ssize(all), "submission"));
  return passed == std::ssize(all) ? 0 : 1;
}

}  // namespace loopscope
