#include "runner/compile/program.h"

#include <fmt/format.h>
#include <unistd.h>

#include <sstream>

#include "runner/compile/executable.h"
#include "runner/compile/source_text.h"
#include "runner/system/descriptor.h"
#include "trace/error.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

void require_file(const fs::path& file) {
  if (access(file.c_str(), R_OK) != 0) fail_to("read " + file.string());
  if (!is_regular_file(file)) throw Error(fmt::format("{} is not a file", file.string()));
}

}  // namespace

std::string_view language_of(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".c") return file.extension() == ".C" ? "c++" : "c";
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx" || extension == ".c++"
             ? "c++"
             : "";
}

std::optional<fs::path> find_on_path(const fs::path& name) {
  const char* folders = std::getenv("PATH");
  std::istringstream list(folders ? folders : "/bin:/usr/bin");
  for (std::string folder; std::getline(list, folder, ':');) {
    if (access((folder / name).c_str(), X_OK) == 0) return folder / name;
  }
  return std::nullopt;
}

fs::path find_executable(const fs::path& name) {
  if (name.has_parent_path() || access(name.c_str(), F_OK) == 0) return name;
  return find_on_path(name).value_or(name);
}

bool is_source_file(const fs::path& path) {
  return !language_of(path).empty();
}

Program examine_program(const RunSpec& spec) {
  if (spec.program.empty()) throw Error("no program was given");
  Program program{.name = spec.program.front().filename()};
  if (spec.program.size() == 1 && language_of(spec.program.front()).empty()) {
    const fs::path file = find_executable(spec.program.front());
    require_file(file);
    if (access(file.c_str(), X_OK) != 0) {
      throw Error(fmt::format("{} is neither a .c or .cpp file nor an executable", file.string()));
    }
    program.executable = file.has_parent_path() ? file : "." / file;
    const Linkage linkage = examine_executable(program.executable, file.string(), spec.engine);
    program.engine = linkage.engine;
    program.preloads = linkage.preloads;
    program.notice = linkage.notice;
    return program;
  }

  for (const fs::path& file : spec.program) {
    if (language_of(file).empty()) {
      throw Error(fmt::format("{} is not a .c or .cpp file; a program's arguments go after --",
                              file.string()));
    }
    require_file(file);
    if (file_size(file) > largest_source)
      throw Error(fmt::format("{} is larger than {} MiB", file.string(), largest_source >> 20));
  }
  if (spec.replacement) {
    require_file(spec.replacement->file);
    program.name = spec.replacement->file.filename();
  }
  program.engine = spec.engine.value_or(Engine::classic);
  return program;
}

}  // namespace loopscope
