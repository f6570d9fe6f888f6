#include "course/exercise/exercise.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <set>

#include "course/exercise/lab_starter.h"
#include "course/exercise/scenario_plan.h"
#include "course/format/front_matter.h"
#include "course/format/settings.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_stages = 8;  // they share one row of the window

bool begins_section(std::string_view text) {
  return text.starts_with("## ");
}

bool is_cxx(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

Lab parse_lab(const Settings& settings, int line, const Lesson& cover) {
  const auto file = settings.find("file");
  const auto functions = settings.find("write");
  if (!functions || split_list(functions->text).empty())
    throw Mistake(line, R"(a lab needs "write:" with the names of functions.)");
  if (!file) return {"", split_list(functions->text), functions->number};
  const fs::path name = fs::path(file->text).lexically_normal();
  const fs::path folder = name.parent_path();
  if (name.extension() != ".cpp" ||
      (folder != "reactor/classic" && folder != "reactor/support" && folder != "reactor/backend")) {
    throw Mistake(file->number,
                  "name a file of the classic engine, such as reactor/classic/poll.cpp.");
  }
  if (cover.run.engine != Engine::classic || !std::ranges::all_of(cover.run.program, is_cxx)) {
    throw Mistake(line, "a lab runs on the classic engine, and its program is a .cpp file.");
  }
  return {name.string(), split_list(functions->text), functions->number};
}

void read_task(Part part, Exercise& exercise) {
  if (!exercise.task.empty()) throw Mistake(part.head.number, "there is one task. Join the two.");
  const Settings settings(part.body, {"file", "write"});
  if (settings.find("file") || settings.find("write")) {
    exercise.lab = parse_lab(settings, part.head.number, exercise.cover);
  }
  exercise.task = parse_prose(part.body);
}

// Holds both files' text, since a check of either is read again for each scenario of either.
class ExerciseReader {
 public:
  explicit ExerciseReader(Exercise& exercise) : exercise_(exercise) {}

  void read_sections(Lines lines, const fs::path& file) {
    const bool is_private = file.filename() == private_checks_name;
    const auto [before, parts] = cut(kept(lines), begins_section);
    for (const Line& line : before) {
      if (trimmed(line.text).empty()) continue;
      throw Mistake(line.number,
                    "this is in no section. Put a heading such as \"## Task\" above it.");
    }
    stage_.reset();
    for (const Part& part : parts) {
      const std::string lower = lower_case(trimmed(part.head.text.substr(3)));
      if (lower == "task") {
        read_task(part, exercise_);
      } else if (lower == "hint") {
        exercise_.hints.push_back({parse_prose(part.body), stage_.value_or(0)});
      } else if (const auto stage = titled(part, "stage")) {
        is_private ? reopen_stage(*stage) : begin_stage(*stage);
      } else if (const auto check = titled(part, "check")) {
        exercise_.checks.push_back(parse_check(*check));
        exercise_.checks.back().file = file;
        exercise_.checks.back().is_private = is_private;
        exercise_.checks.back().stage = stage_of(part);
        checks_.push_back(*check);
      } else if (const auto scenario = titled(part, "scenario")) {
        plan_ = plan_.followed_by(*scenario);
        add_scenarios(is_private, stage_of(part));
      } else if (const auto function = titled(part, "function")) {
        read_function(*function);
      } else {
        throw Mistake(part.head.number, R"(a section is "## Task", "## Hint", "## Check: what is )"
                                        R"(expected", "## Scenario: title", "## Stage: title" or )"
                                        R"("## Function: name".)");
      }
    }
    if (exercise_.scenarios.empty()) add_scenarios(false, 0);
    for (std::size_t stage = 0; stage < exercise_.stages.size(); ++stage) {
      if (std::ranges::count(exercise_.scenarios, stage, &ExerciseScenario::stage) == 0)
        throw Mistake(exercise_.stages[stage].line, R"(give this stage a "## Scenario:".)");
    }
  }

  void apply_checks() {
    for (std::size_t check = 0; check < checks_.size(); ++check) {
      try {
        apply_check(check);
      } catch (const Mistake& mistake) {
        throw Error(located(exercise_.checks[check].file, mistake.line, mistake.what()));
      }
    }
  }

 private:
  Lines kept(Lines lines) {
    std::vector<Line>& copies = lines_.emplace_back();
    for (const Line& line : lines) copies.push_back({texts_.emplace_back(line.text), line.number});
    return copies;
  }

  void begin_stage(Part part) {
    const std::string title(trimmed(part.head.text));
    const int line = part.head.number;
    if (title.empty()) throw Mistake(line, "after the colon, name the stage.");
    if (stage_titled(title)) throw Mistake(line, "two stages have this title. Rename one.");
    if (exercise_.stages.size() == most_stages)
      throw Mistake(line, fmt::format("an exercise has at most {} stages.", most_stages));
    if (!stage_ && !(exercise_.checks.empty() && exercise_.scenarios.empty()))
      throw Mistake(line, "a check or a scenario above is in no stage. Move it below one.");
    stage_ = exercise_.stages.size();
    exercise_.stages.push_back({title, parse_prose(part.body), line});
  }

  void reopen_stage(Part part) {
    stage_ = stage_titled(trimmed(part.head.text));
    if (!stage_) throw Mistake(part.head.number, "exercise.md has no stage with this title.");
    if (!parse_prose(part.body).empty())
      throw Mistake(part.head.number, "a stage's text belongs in exercise.md. Move it there.");
  }

  [[nodiscard]] std::optional<std::size_t> stage_titled(std::string_view title) const {
    for (std::size_t stage = 0; stage < exercise_.stages.size(); ++stage) {
      if (same_ignoring_case(exercise_.stages[stage].title, title)) return stage;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::size_t stage_of(const Part& part) const {
    if (!stage_ && !exercise_.stages.empty())
      throw Mistake(part.head.number, R"(this is in no stage. Put "## Stage: title" above it.)");
    return stage_.value_or(0);
  }

  void read_function(Part part) {
    const std::string name = Phrase(part.head).expect_word("the function's name");
    const std::optional<Line> printed = Settings(part.body, {"prints"}).find("prints");
    exercise_.renamable[name] = printed ? Phrase(*printed).expect_text() : "";
  }

  void add_scenarios(bool is_private, std::size_t stage) {
    for (int run = 0; run < plan_.runs; ++run) {
      ExerciseScenario scenario{plan_.title, is_private, exercise_.cover.run, {}, stage};
      const std::vector<std::string> drawn =
          variables_.emplace_back(plan_.draw(run, scenario.run)).drawn(plan_.names_in_use());
      if (!drawn.empty()) scenario.name += fmt::format(" ({})", fmt::join(drawn, ", "));
      exercise_.scenarios.push_back(std::move(scenario));
      if (exercise_.scenarios.size() > 100) throw Error("an exercise has at most 100 runs.");
    }
  }

  void apply_check(std::size_t index) {
    const Check& check = exercise_.checks[index];
    std::set<std::string> unused(check.scenarios.begin(), check.scenarios.end());
    for (std::size_t at = 0; at < variables_.size(); ++at) {
      ExerciseScenario& scenario = exercise_.scenarios[at];
      if (scenario.stage != check.stage) continue;
      bool applies = check.scenarios.empty();
      for (const std::string& start : check.scenarios) {
        if (!lower_case(scenario.name).starts_with(lower_case(start))) continue;
        applies = true;
        unused.erase(start);
      }
      if (!applies) continue;
      scenario.expectations.push_back(parse_expectation(checks_[index], variables_[at]));
      scenario.expectations.back().check = index;
    }
    if (!unused.empty())
      throw Mistake(check.line,
                    fmt::format("no scenario's title{} begins with \"{}\".",
                                exercise_.stages.empty() ? "" : " in this stage", *unused.begin()));
  }

  Exercise& exercise_;
  std::deque<std::string> texts_;
  std::deque<std::vector<Line>> lines_;
  std::vector<Part> checks_;
  std::optional<std::size_t> stage_;  // the one that is being read
  ScenarioPlan plan_{.title = "As in the task"};
  std::vector<Variables> variables_;  // of each scenario
};

// Those of checks.md were read last. Within a stage the order stays.
template <typename Item>
void order_by_stage(std::vector<Item>& items) {
  for (auto item = items.begin(); item != items.end(); ++item) {
    const auto place = std::ranges::upper_bound(items.begin(), item, item->stage, {}, &Item::stage);
    std::rotate(place, item, item + 1);
  }
}

// One executable serves all the scenarios, so it reports what any of them needs.
void watch_what_checks_need(Exercise& exercise) {
  std::set<std::string> functions;
  bool memory = false;
  for (const ExerciseScenario& scenario : exercise.scenarios) {
    for (const Expectation& check : scenario.expectations) {
      if (!check.function.empty()) functions.insert(check.function);
      memory |= check.needs_memory_steps;
    }
  }
  if (functions.size() > 16)
    throw Error(located(exercise.file(), 1, "checks can follow at most 16 functions."));
  for (ExerciseScenario& scenario : exercise.scenarios) {
    scenario.run.watched_functions.assign(functions.begin(), functions.end());
    scenario.run.watches_memory = memory;
  }
}

}  // namespace

std::optional<Part> titled(const Part& part, std::string_view word) {
  const std::string_view heading = trimmed(part.head.text.substr(3));
  if (!lower_case(heading).starts_with(word)) return std::nullopt;
  for (const std::string_view colon : {":", "："}) {
    if (heading.substr(word.size()).starts_with(colon))
      return Part{{heading.substr(word.size() + colon.size()), part.head.number}, part.body};
  }
  return std::nullopt;
}

std::string Exercise::short_name() const {
  return cover.number() ? cover.name.substr(cover.name.find('-') + 1) : cover.name;
}

std::string Exercise::file_name() const {
  const fs::path& starter = cover.run.program.front();
  if (!lab) return short_name() + starter.extension().string();
  return (replaces_engine_file() ? fs::path(lab->engine_file) : starter).filename().string();
}

fs::path Exercise::solution(const fs::path& sources) const {
  if (replaces_engine_file()) return sources / lab->engine_file;
  return (cover.folder / "solution").replace_extension(cover.run.program.front().extension());
}

std::string Exercise::starter(const fs::path& sources) const {
  if (!replaces_engine_file()) return read_text(cover.run.program.front());
  try {
    return without_bodies(read_text(solution(sources)), lab->functions);
  } catch (const Error& error) {
    throw Error(located(file(), lab->line, error.what()));
  }
}

int Exercise::points() const {
  int sum = 0;
  for (const Check& check : checks) sum += check.points;
  return sum;
}

std::span<const Hint> Exercise::hints_of(std::size_t stage) const {
  return std::ranges::equal_range(hints, stage, {}, &Hint::stage);
}

int Exercise::points_of(std::size_t stage) const {
  int sum = 0;
  for (const Check& check : checks) sum += check.stage == stage ? check.points : 0;
  return sum;
}

Exercise load_exercise(const fs::path& folder) {
  Exercise exercise{.cover = {.folder = folder}};
  ExerciseReader reader(exercise);
  read_markdown(exercise.file(), [&](Lines lines) {
    const auto [front_matter, body] = split_at_rules(lines);
    read_front_matter(front_matter, exercise.cover);
    if (exercise.cover.run.program.empty())
      throw Mistake(1, "an exercise needs a program, not a trace.");
    reader.read_sections(body, exercise.file());
    if (exercise.task.empty())
      throw Mistake(lines.back().number, "add \"## Task\", and say what to do.");
  });
  if (const fs::path more = folder / private_checks_name; fs::exists(more)) {
    read_markdown(more, [&](Lines lines) { reader.read_sections(lines, more); });
  }
  reader.apply_checks();
  order_by_stage(exercise.hints);
  order_by_stage(exercise.scenarios);
  watch_what_checks_need(exercise);
  const fs::path full = fs::canonical(folder);
  exercise.cover.name = full.filename().string();
  exercise.cover.key = full.string();
  return exercise;
}

}  // namespace loopscope
