#include "course/exercise/exercise_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "trace/words.h"

namespace loopscope {
namespace {

bool has_header_ending(const std::filesystem::path& file) {
  return file.extension().string().starts_with(".h");
}

bool is_quoted_in(std::string_view code, const std::filesystem::path& file) {
  return code.find('"' + file.filename().string() + '"') != std::string_view::npos;
}

}  // namespace

ExerciseFiles files_of(const Exercise& exercise) {
  namespace fs = std::filesystem;
  const fs::path& folder = exercise.cover.folder;
  const std::vector<fs::path>& program = exercise.cover.run.program;
  std::set<fs::path> own{exercise_file_name, private_checks_name, kept_answers_name, "right",
                         "wrong"};
  std::set<fs::path> listed;
  std::string code;
  for (const fs::path& file : program) {
    code += read_text(file);
    listed.insert(*file.lexically_relative(folder).begin());
  }
  for (const fs::path& file : exercise.cover.other_files)
    listed.insert(*file.lexically_relative(folder).begin());
  if (!exercise.replaces_engine_file()) own.insert(exercise.solution({}).filename());
  if (!exercise.replaces_engine_file() &&
      program.front().parent_path() == (folder / "").parent_path())
    own.insert(program.front().filename());

  // A header need not be listed if the program, or another such header, includes it.
  std::set<fs::path> others(fs::directory_iterator(folder), {});
  std::erase_if(others, [&](const fs::path& file) {
    const std::string name = file.filename();
    return name.starts_with('.') || name.ends_with('~') || own.contains(name);
  });
  ExerciseFiles files;
  const auto is_used = [&](const fs::path& file) {
    const std::string name = file.filename();
    return listed.contains(name) || is_quoted_in(code, file) ||
           code.find('"' + name + '/') != std::string::npos;
  };
  for (auto file = others.begin(); (file = std::ranges::find_if(others, is_used)) != others.end();
       others.erase(file)) {
    files.support.push_back(*file);
    if (has_header_ending(*file)) code += read_text(*file);
  }
  files.unused.assign(others.begin(), others.end());
  return files;
}

std::vector<std::filesystem::path> headers_in(std::string_view starter, const Exercise& exercise) {
  std::vector<std::filesystem::path> headers = files_of(exercise).support;
  std::erase_if(headers, [&](const std::filesystem::path& file) {
    return !has_header_ending(file) || !is_quoted_in(starter, file);
  });
  return headers;
}

bool resembles_checks(const std::filesystem::path& file) {
  const std::string name = lower_case(file.filename().string());
  const bool is_text = name.find(".md") != std::string::npos || name.ends_with(".txt") ||
                       name.find('.') == std::string::npos;
  if (!is_text || !is_regular_file(file) || file_size(file) > 1 << 20) return false;
  return name.starts_with("check") || lower_case(read_text(file)).starts_with("## check");
}

std::string unused_file_text(const Exercise& exercise, const std::filesystem::path& file) {
  return located(exercise.file(), 1,
                 fmt::format("the exercise does not use \"{}\". {}", file.filename().string(),
                             resembles_checks(file)
                                 ? "Private checks are read only from checks.md, so rename it."
                                 : "Remove it, or list it under \"files\"."));
}

}  // namespace loopscope
