#include "course/problems/sheet.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/problems/seeded_random.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// Pairs a sheet with its key. It is made from what the sheet shows, so it tells nothing more.
std::string label_of(const std::vector<Problem>& problems) {
  std::uint64_t digest = 0;
  for (const Problem& problem : problems) {
    for (const unsigned char letter : problem.program)
      digest = SeededRandom(digest ^ letter).next();
  }
  constexpr std::string_view letters = "BCDFGHJKLMNPQRSTVWXZ";
  std::string label;
  for (; label.size() < 4; digest /= letters.size()) label += letters[digest % letters.size()];
  return label;
}

std::string heading(const Problem& problem, std::size_t index) {
  return fmt::format("\n## {}. {} ({})\n\n", index + 1, problem.title(),
                     difficulty_names[index_of(problem.style.difficulty)]);
}

std::string room_to_answer(const Problem& problem) {
  if (problem.style.kind != ProblemKind::flags) return "Answer: ______________________________\n";
  std::string table =
      "| After call | INIT | INSERTED | TIMEOUT | ACTIVE |\n|---|---|---|---|---|\n";
  for (std::size_t row = 1; row <= problem.marked_lines.size(); ++row) {
    table += fmt::format("| {} | | | | |\n", row);
  }
  return table;
}

std::string command_of(const SheetPlan& plan) {
  std::string command = fmt::format("loopscope sheet --seed {} --count {} --engine {}", plan.seed,
                                    plan.count, engine_text(plan.engine));
  if (plan.difficulty) {
    command += fmt::format(" --difficulty {}", difficulty_names[index_of(*plan.difficulty)]);
  }
  for (const ProblemKind kind : plan.kinds) {
    command += fmt::format(" --kind {}", problem_kind_names[index_of(kind)]);
  }
  return command;
}

// As one word of a shell command, which a reader will paste.
std::string shell_word(const std::string& path) {
  const std::string word = path.starts_with('-') ? "./" + path : path;
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter > 127 || std::string_view("-_./").find(letter) < 4;
  };
  if (std::ranges::all_of(word, plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

std::vector<Problem> problems_of(const SheetPlan& plan) {
  constexpr int most_tries = 200;   // some styles have only a few dozen problems
  constexpr int default_kinds = 5;  // to take in more would change every seed's sheet
  SeededRandom random(plan.seed);
  std::vector<Problem> problems;
  for (int index = 0; index < plan.count; ++index) {
    const ProblemStyle style{
        .kind = plan.kinds.empty() ? static_cast<ProblemKind>(index % default_kinds)
                                   : plan.kinds[index % plan.kinds.size()],
        .difficulty = plan.difficulty.value_or(static_cast<Difficulty>(3 * index / plan.count)),
        .engine = plan.engine};
    Problem problem;
    for (int tries = 0; tries < most_tries; ++tries) {
      problem = make_problem(style, random.next());
      if (std::ranges::count(problems, problem.program, &Problem::program) == 0) break;
    }
    problems.push_back(std::move(problem));
  }
  return problems;
}

std::string sheet_text(const std::vector<Problem>& problems) {
  std::string text = fmt::format(
      "# Event loop problems, sheet {}\n\nName: ______________________________\n\n"
      "The programs run on libevent {}. Time passes only in `usleep` and in the loop's waits, and "
      "each of\nthose lasts exactly as long as it is asked to.\n",
      label_of(problems), problems.front().style.engine == Engine::classic ? "1.4" : "2.1");
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const Problem& problem = problems[index];
    text += fmt::format("{}```c\n{}```\n\n{}\n\n{}", heading(problem, index), problem.program,
                        problem.question, room_to_answer(problem));
  }
  return text;
}

std::string key_text(const SheetPlan& plan, const std::vector<Problem>& problems,
                     const std::vector<Solution>& solutions, const std::string& traces) {
  std::string text = fmt::format(
      "# Key to sheet {}\n\nEach answer was read from a run of the program. To see a run, give its "
      "command in the folder of\nthis file. The sheet was made by:\n\n    {}\n",
      label_of(problems), command_of(plan));
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const Solution& solution = solutions[index];
    text += fmt::format("{}**{}**\n\n", heading(problems[index], index),
                        answer_text(problems[index], solution.answer()));
    for (const auto& [words, step] : solution.working) {
      text += fmt::format("- Step {}: {}\n", step, words);
    }
    text += fmt::format("\nSee it:\n\n    loopscope open {} --step {}\n",
                        shell_word(traces + "/" + trace_name(index)), solution.deciding_step);
  }
  return text;
}

std::string trace_name(std::size_t index) {
  return fmt::format("{}.trace", index + 1);
}

}  // namespace loopscope
