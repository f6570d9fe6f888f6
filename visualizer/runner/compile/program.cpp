#include "runner/compile/program.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "runner/compile/executable.h"
#include "runner/system/descriptor.h"
#include "trace/error.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_source = 16 << 20;

// The name in an #include line, or empty.
std::string_view included_by(std::string_view line) {
  for (const std::string_view word : {"#", "include"}) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\xef\xbb\xbf"), line.size()));
    if (!line.starts_with(word)) return {};
    line.remove_prefix(word.size());
  }
  const std::size_t start = line.find_first_of("<\"");
  if (start == std::string_view::npos) return {};
  return line.substr(start + 1, line.find_first_of(">\"", start + 1) - start - 1);
}

std::optional<fs::path> find_header(std::string_view header, const fs::path& beside,
                                    std::vector<fs::path> folders) {
  if (header.empty()) return std::nullopt;
  folders.insert(folders.begin(), beside);
  for (const fs::path& folder : folders) {
    if (std::error_code ignored; is_regular_file(folder / header, ignored)) return folder / header;
  }
  return std::nullopt;
}

// Returns whether this file, or a header of the program's that it includes, includes one from
// event2/. An include under an #if counts only if <event.h> is not included too, as in code for
// both engines.
bool gather_sources(const fs::path& file, const std::vector<fs::path>& folders,
                    SourceTexts& sources) {
  const auto [entry, is_new] = sources.try_emplace(fs::weakly_canonical(file), source_text(file));
  if (!is_new) return false;
  bool modern = false;
  bool perhaps_modern = false;
  bool classic = false;
  int conditions = 0;
  std::istringstream lines(entry->second);
  for (std::string line; std::getline(lines, line);) {
    conditions += line.starts_with("#if") - line.starts_with("#endif");
    const std::string_view header = included_by(line);
    if (header.starts_with("event2/")) {
      (conditions > 0 ? perhaps_modern : modern) = true;
    } else if (header == "event.h") {
      classic = true;
    } else if (const auto found = find_header(header, file.parent_path(), folders)) {
      modern |= gather_sources(*found, folders, sources);
    }
  }
  return modern || (perhaps_modern && !classic);
}

void require_file(const fs::path& file) {
  if (access(file.c_str(), R_OK) != 0) fail_to("read " + file.string());
  if (!is_regular_file(file)) throw Error(fmt::format("{} is not a file", file.string()));
}

std::vector<fs::path> include_folders(const std::vector<std::string>& flags) {
  std::vector<fs::path> folders;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (!flags[i].starts_with("-I")) continue;
    folders.emplace_back(flags[i] == "-I" && i + 1 < flags.size() ? flags[i + 1]
                                                                  : flags[i].substr(2));
  }
  // The real libevent's own headers say nothing about the program.
  std::erase_if(folders, [](const fs::path& folder) {
    return access((folder / "evutil.h").c_str(), F_OK) == 0;
  });
  return folders;
}

}  // namespace

std::string_view language_of(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".c") return "c";
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx" ? "c++" : "";
}

std::optional<fs::path> find_on_path(const fs::path& name) {
  const char* folders = std::getenv("PATH");
  std::istringstream list(folders ? folders : "/bin:/usr/bin");
  for (std::string folder; std::getline(list, folder, ':');) {
    if (access((folder / name).c_str(), X_OK) == 0) return folder / name;
  }
  return std::nullopt;
}

std::string source_text(const fs::path& path) {
  std::error_code error;
  if (file_size(path, error) > largest_source || error) return {};
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(text).str();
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
    return program;
  }

  bool modern = false;
  for (const fs::path& file : spec.program) {
    if (language_of(file).empty()) {
      throw Error(fmt::format("{} is not a .c or .cpp file; a program's arguments go after --",
                              file.string()));
    }
    require_file(file);
    modern |= gather_sources(file, include_folders(spec.compiler_flags), program.sources);
  }
  if (spec.replacement) {
    require_file(spec.replacement->file);
    program.name = spec.replacement->file.filename();
    program.sources[spec.replacement->file] = source_text(spec.replacement->file);
  }
  if (modern && spec.engine == Engine::classic) {
    throw Error(fmt::format("{} includes an event2/ header, which only the modern engine has",
                            program.name));
  }
  program.engine = spec.engine.value_or(modern ? Engine::modern : Engine::classic);
  return program;
}

}  // namespace loopscope
