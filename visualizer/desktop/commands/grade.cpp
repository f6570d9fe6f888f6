#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "course/exercise/verdict.h"
#include "desktop/commands/exercises.h"
#include "desktop/files/new_file.h"
#include "desktop/files/output_file.h"
#include "desktop/files/progress_file.h"
#include "desktop/host/desktop_exercise_host.h"
#include "export/csv.h"
#include "runner/system/descriptor.h"
#include "runner/trial.h"
#include "trace/file.h"
#include "trace/utf8.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

struct Row {
  std::string file;
  std::string result;
  std::ptrdiff_t checks_met = 0;
  std::string step;
  std::string expected;
  std::string found;
  std::string trace;
};

// Named after the submission and its folder, since a class often hands in files of one name.
std::string keep_trace(const Trace& trace, const fs::path& submission, const fs::path& folder) {
  const std::string owner = submission.parent_path().filename();
  const std::string stem =
      (owner.empty() || owner.starts_with('.') ? "" : owner + "-") + submission.stem().string();
  const std::string name = fmt::format("{:.50}.trace", is_utf8(stem) ? stem : "submission");
  return folder / write_new_file(folder / name, trace_bytes(trace)).filename();
}

Row grade_one(const Exercise& exercise, const std::string& file, const GradeArguments& arguments) {
  Row row{.file = file, .result = "unreadable"};
  try {
    const Micros limit =
        arguments.seconds > 0 ? std::chrono::seconds(arguments.seconds) : usual_time_limit;
    const Trace trace = Trial(exercise.run_of(file), limit).finish();
    const Verdict verdict = judge(exercise, trace);
    row = {file,
           std::string(result_text(verdict.kind)),
           std::ranges::count(verdict.met, std::optional(true)),
           verdict.step ? std::to_string(*verdict.step) : "",
           plain_text(verdict.expected),
           verdict.found};
    if (verdict.step) row.trace = keep_trace(trace, file, arguments.traces);
  } catch (const std::runtime_error& error) {
    row.found += fmt::format("{}{}", row.found.empty() ? "" : " ", error.what());
  }
  return row;
}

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

}  // namespace

int grade(const GradeArguments& arguments) {
  const Exercise exercise = bundled_catalog().load(arguments.name);
  if (exercise.checks.empty()) {
    throw Error(fmt::format("{} has no checks, so it cannot grade. Use the copy that has them",
                            arguments.name));
  }
  require_name_for_csv(arguments.output);
  std::optional<OutputFile> file;
  if (!arguments.output.empty()) file.emplace(arguments.output, OutputKind::grades);
  const auto add_to_table = [&](std::string_view line) {
    if (file ? !(file->stream() << line << std::flush)
             : std::fwrite(line.data(), 1, line.size(), stdout) < line.size() ||
                   std::fflush(stdout) != 0)
      fail_to("write the table");
  };
  add_to_table(grades_header);

  std::ptrdiff_t passed = 0;
  for (const std::string& submission : arguments.files) {
    const Row row = grade_one(exercise, submission, arguments);
    add_to_table(csv_row({row.file, row.result, std::to_string(row.checks_met),
                          std::to_string(exercise.checks.size()), row.step, row.expected, row.found,
                          row.trace}));
    if (row.result != result_text(Verdict::Kind::passed)) continue;
    ++passed;
    note_pass(exercise, submission);
  }
  if (file) file->commit();
  fmt::print(stderr, "loopscope: {} of {} passed\n", passed,
             count_text(std::ssize(arguments.files), "submission"));
  return passed == std::ssize(arguments.files) ? 0 : 1;
}

}  // namespace loopscope
