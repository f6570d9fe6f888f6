#include "course/exercise/exercise.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/exercise/lab_starter.h"
#include "course/format/front_matter.h"
#include "course/format/settings.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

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
  if (!file || !functions || split_list(functions->text).empty()) {
    throw Mistake(line, R"(a lab needs both "file:" and "write:" with the names of functions.)");
  }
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

void read_sections(Lines lines, const fs::path& file, Exercise& exercise) {
  const auto [before, parts] = cut(lines, begins_section);
  for (const Line& line : before) {
    if (trimmed(line.text).empty()) continue;
    throw Mistake(line.number,
                  "this is in no section. Put a heading such as \"## Task\" above it.");
  }
  for (const Part& part : parts) {
    const std::string_view heading = trimmed(part.head.text.substr(3));
    const std::string lower = lower_case(heading);
    if (lower == "task") {
      read_task(part, exercise);
    } else if (lower == "hint") {
      exercise.hints.push_back(parse_prose(part.body));
    } else if (lower.starts_with("check:") || lower.starts_with("check：")) {
      const std::string_view title = heading.substr(lower[5] == ':' ? 6 : 8);
      exercise.checks.push_back(parse_expectation({{title, part.head.number}, part.body}));
      exercise.checks.back().file = file;
    } else {
      throw Mistake(part.head.number,
                    R"(a section is "## Task", "## Hint" or "## Check: what is expected".)");
    }
  }
}

}  // namespace

std::string Exercise::short_name() const {
  return cover.number() ? cover.name.substr(cover.name.find('-') + 1) : cover.name;
}

std::string Exercise::file_name() const {
  return lab ? fs::path(lab->engine_file).filename().string()
             : short_name() + cover.run.program.front().extension().string();
}

fs::path Exercise::solution(const fs::path& sources) const {
  if (lab) return sources / lab->engine_file;
  return (cover.folder / "solution").replace_extension(cover.run.program.front().extension());
}

std::string Exercise::starter(const fs::path& sources) const {
  if (!lab) return read_text(cover.run.program.front());
  try {
    return without_bodies(read_text(solution(sources)), lab->functions);
  } catch (const Error& error) {
    throw Error(located(file(), lab->line, error.what()));
  }
}

RunSpec Exercise::run_of(const fs::path& answer) const {
  if (!is_cxx(answer) && lower_case(answer.extension().string()) != ".c") {
    throw Error(fmt::format("{} is not a .c or .cpp file", answer.string()));
  }
  RunSpec spec = cover.run;
  const fs::path full = fs::absolute(answer).lexically_normal();
  if (lab) {
    spec.replacement = {lab->engine_file, full};
  } else {
    spec.program.front() = full;
  }
  spec.compiler_flags.insert(spec.compiler_flags.end(), {"-iquote", fs::absolute(cover.folder)});
  return spec;
}

Exercise load_exercise(const fs::path& folder) {
  Exercise exercise{.cover = {.folder = folder}};
  read_markdown(exercise.file(), [&](Lines lines) {
    const auto [front_matter, body] = split_at_rules(lines);
    read_front_matter(front_matter, exercise.cover);
    if (exercise.cover.run.program.empty())
      throw Mistake(1, "an exercise needs a program, not a trace.");
    read_sections(body, exercise.file(), exercise);
    if (exercise.task.empty())
      throw Mistake(lines.back().number, "add \"## Task\", and say what to do.");
  });
  if (const fs::path more = folder / private_checks_name; fs::exists(more)) {
    read_markdown(more, [&](Lines lines) { read_sections(lines, more, exercise); });
  }
  const fs::path full = fs::canonical(folder);
  exercise.cover.name = full.filename().string();
  exercise.cover.key = full.string();
  return exercise;
}

}  // namespace loopscope
