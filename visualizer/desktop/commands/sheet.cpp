#include "desktop/commands/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "course/problems/sheet.h"
#include "course/text/lines.h"
#include "course/text/write_if_missing.h"
#include "desktop/host/problem_runs.h"
#include "desktop/print/printed_sheet.h"
#include "trace/file.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

std::uint64_t number_from(const char* flag, const std::string& typed, std::uint64_t least,
                          std::uint64_t most) {
  std::uint64_t number = 0;
  const char* const last = typed.data() + typed.size();
  const auto [end, error] = std::from_chars(typed.data(), last, number);
  if (error == std::errc() && end == last && number >= least && number <= most) return number;
  throw Error(
      fmt::format("{} needs a whole number from {} to {}, not \"{}\"", flag, least, most, typed));
}

template <typename Choice>
Choice choice_from(const char* what, const std::string& typed,
                   std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, lower_case(trimmed(typed)));
  if (found != names.end()) return static_cast<Choice>(found - names.begin());
  throw Error(fmt::format("there is no {} \"{}\". {}", what, typed,
                          suggestion(typed, {names.begin(), names.end()})));
}

SheetPlan plan_from(const SheetArguments& arguments) {
  SheetPlan plan{.seed = number_from("--seed", arguments.seed, 0, UINT64_MAX),
                 .engine = arguments.engine == "modern" ? Engine::modern : Engine::classic};
  if (!arguments.count.empty()) {
    plan.count = static_cast<int>(number_from("--count", arguments.count, 1, most_problems));
  }
  if (!arguments.difficulty.empty()) {
    plan.difficulty = choice_from<Difficulty>("difficulty", arguments.difficulty, difficulty_names);
  }
  std::vector<std::string_view> choices(problem_kind_names.begin(), problem_kind_names.end());
  choices.emplace_back("all");
  for (const std::string& typed : arguments.kinds) {
    const auto choice = choice_from<std::size_t>("kind of problem", typed, choices);
    if (choices[choice] != "all") {
      plan.kinds.push_back(static_cast<ProblemKind>(choice));
      continue;
    }
    for (std::size_t each = 0; each < problem_kind_names.size(); ++each) {
      plan.kinds.push_back(static_cast<ProblemKind>(each));
    }
    if (arguments.count.empty()) plan.count = problem_kind_names.size();
  }
  return plan;
}

struct Names {
  fs::path sheet, key, traces;

  explicit Names(const std::string& stem, const std::string& extension = ".md")
      : sheet(stem + extension), key(stem + "-key" + extension), traces(stem + "-traces") {}

  [[nodiscard]] std::optional<fs::path> taken() const {
    for (const fs::path& path : {sheet, key, traces}) {
      std::error_code missing;
      if (exists(symlink_status(path, missing))) return path;
    }
    return std::nullopt;
  }
};

[[noreturn]] void refuse(const fs::path& taken) {
  throw Error(fmt::format("{} exists already; choose another name", taken.string()));
}

Names free_names_in(const fs::path& folder) {
  Names names(folder / "sheet");
  for (int number = 2; names.taken(); ++number) {
    names = Names(folder / fmt::format("sheet-{}", number));
  }
  return names;
}

Names names_from(fs::path output) {
  std::error_code missing;
  if (output.empty() || is_directory(output, missing)) return free_names_in(output);
  if (output.has_parent_path() && !is_directory(output.parent_path(), missing)) {
    throw Error(fmt::format("there is no folder {}", output.parent_path().string()));
  }
  const std::string extension = output.has_extension() ? output.extension() : ".md";
  if (std::ranges::count(std::array{".md", ".markdown", ".txt", ".html"}, lower_case(extension)) ==
      0) {
    throw Error(fmt::format(
        "a sheet is Markdown or HTML, so it cannot be called {}. End its name in .md or .html",
        output.string()));
  }
  const Names names(output.replace_extension(), extension);
  if (const auto taken = names.taken()) refuse(*taken);
  return names;
}

void write_new(const fs::path& path, const std::string& bytes) {
  if (!write_if_missing(path, bytes)) refuse(path);
}

}  // namespace

void write_sheet(const SheetArguments& arguments) {
  const SheetPlan plan = plan_from(arguments);
  const Names names = names_from(arguments.output);
  const std::vector<Problem> problems = problems_of(plan);
  std::vector<Trace> traces;
  std::vector<Solution> solutions;
  for (const Problem& problem : problems) {
    solutions.push_back(solve(problem, traces.emplace_back(record_problem(problem))));
  }

  std::string sheet = sheet_text(problems);
  std::string key = key_text(plan, problems, solutions, names.traces.filename());
  if (lower_case(names.sheet.extension().string()) == ".html") {
    sheet = printed_sheet(sheet);
    key = printed_key(key, problems, traces, solutions);
  }
  write_new(names.sheet, sheet);
  write_new(names.key, key);
  for (std::size_t index = 0; index < traces.size(); ++index) {
    write_new(names.traces / trace_name(index), trace_bytes(traces[index]));
  }
  fmt::print("Sheet:  {}\nKey:    {}\nTraces: {}/\n", names.sheet.string(), names.key.string(),
             names.traces.string());
}

}  // namespace loopscope
