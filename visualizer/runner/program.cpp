#include "runner/program.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <gelf.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "model/error.h"
#include "model/words.h"
#include "runner/installation.h"
#include "runner/stand_in.h"
#include "trace/probe/channel.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_source = 16 << 20;
constexpr std::size_t most_messages = 1 << 20;

// As the compiler's -x names it, or empty.
std::string_view language_of(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".c") return "c";
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx" ? "c++" : "";
}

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

// Returns whether this file, or a header beside it that it includes, includes one from event2/. An
// include under an #if counts only if <event.h> is not included too, as in code for both engines.
bool gather_sources(const fs::path& file, SourceTexts& sources) {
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
    std::error_code ignored;
    if (header.starts_with("event2/")) {
      (conditions > 0 ? perhaps_modern : modern) = true;
    } else if (header == "event.h") {
      classic = true;
    } else if (!header.empty() && is_regular_file(file.parent_path() / header, ignored)) {
      modern |= gather_sources(file.parent_path() / header, sources);
    }
  }
  return modern || (perhaps_modern && !classic);
}

// The libraries that an executable needs. Throws if it is not one.
std::vector<std::string> libraries_of(const fs::path& executable) {
  const Descriptor file(open(executable.c_str(), O_RDONLY | O_CLOEXEC),
                        "read " + executable.string());
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(file.get(), ELF_C_READ_MMAP, nullptr),
                                                elf_end);
  std::vector<std::string> libraries;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section));) {
    GElf_Shdr header{};
    if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNAMIC) continue;
    GElf_Dyn entry{};
    for (int i = 0; gelf_getdyn(elf_getdata(section, nullptr), i, &entry); ++i) {
      if (entry.d_tag != DT_NEEDED) continue;
      if (const char* name = elf_strptr(elf.get(), header.sh_link, entry.d_un.d_val)) {
        libraries.emplace_back(name);
      }
    }
  }
  if (libraries.empty() && elf_kind(elf.get()) == ELF_K_ELF) {
    throw Error(fmt::format("{} is linked statically, so loopscope cannot look inside it",
                            executable.string()));
  }
  return libraries;
}

Engine engine_of_executable(const fs::path& executable, std::optional<Engine> asked) {
  for (const std::string& library : libraries_of(executable)) {
    if (library.starts_with("libloopscope-modern")) return Engine::modern;
    if (library.starts_with("libloopscope-classic")) return Engine::classic;
    if (library.starts_with("libevent")) {
      throw Error(
          fmt::format("{} is linked to the real libevent ({}), which reports no steps; give "
                      "its source files instead",
                      executable.string(), library));
    }
  }
  // One that has an engine linked into it names that engine's files in its trace points.
  const bool modern = source_text(executable).find("reactor/modern/") != std::string::npos;
  return modern ? Engine::modern : asked.value_or(Engine::classic);
}

// A bare name that is no file here is looked for as a shell would.
fs::path find_executable(const fs::path& name) {
  const char* folders = std::getenv("PATH");
  if (!folders || name.has_parent_path() || access(name.c_str(), F_OK) == 0) return name;
  std::istringstream list(folders);
  for (std::string folder; std::getline(list, folder, ':');) {
    if (access((folder / name).c_str(), X_OK) == 0) return folder / name;
  }
  return name;
}

void require_file(const fs::path& file) {
  if (access(file.c_str(), R_OK) != 0) fail_to("read " + file.string());
  if (!is_regular_file(file)) throw Error(fmt::format("{} is not a file", file.string()));
}

std::vector<std::string> compiler_words(const RunSpec& spec, Engine engine,
                                        const fs::path& output) {
  const bool has_cxx = std::ranges::any_of(
      spec.program, [](const fs::path& file) { return language_of(file) == "c++"; });
  const bool has_c = std::ranges::any_of(
      spec.program, [](const fs::path& file) { return language_of(file) == "c"; });
  std::vector<std::string> words{has_cxx ? "c++" : "cc",
                                 "-g",
                                 "-O0",
                                 "-DLOOPSCOPE",
                                 "-pthread",
                                 "-I",
                                 include_folder() / engine_text(engine),
                                 "-I",
                                 include_folder() / "common",
                                 "-o",
                                 output};
  if (!has_c) words.emplace_back("-std=gnu++20");
  for (const fs::path& file : spec.program) {
    const bool reads_as_flag = file.native().starts_with('-') || file.native().starts_with('@');
    words.insert(words.end(),
                 {"-x", std::string(language_of(file)), reads_as_flag ? "." / file : file});
  }
  words.insert(words.end(), {"-x", "none"});
  words.insert(words.end(), spec.compiler_flags.begin(), spec.compiler_flags.end());
  const std::vector<std::string> engine_words =
      spec.stand_in ? words_for_engine_with(*spec.stand_in)
                    : std::vector<std::string>{"-L", library_folder(),
                                               fmt::format("-lloopscope-{}", engine_text(engine))};
  words.insert(words.end(), engine_words.begin(), engine_words.end());
  words.emplace_back("-lm");
  return words;
}

}  // namespace

std::string source_text(const fs::path& path) {
  std::error_code error;
  if (file_size(path, error) > largest_source || error) return {};
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(text).str();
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
    program.engine = engine_of_executable(file, spec.engine);
    return program;
  }

  bool modern = false;
  for (const fs::path& file : spec.program) {
    if (language_of(file).empty()) {
      throw Error(fmt::format("{} is not a .c or .cpp file; a program's arguments go after --",
                              file.string()));
    }
    require_file(file);
    modern |= gather_sources(file, program.sources);
  }
  if (spec.stand_in) {
    require_file(spec.stand_in->file);
    program.name = spec.stand_in->file.filename();
    program.sources[spec.stand_in->file] = source_text(spec.stand_in->file);
  }
  if (modern && spec.engine == Engine::classic) {
    throw Error(fmt::format("{} includes an event2/ header, which only the modern engine has",
                            program.name));
  }
  program.engine = spec.engine.value_or(modern ? Engine::modern : Engine::classic);
  return program;
}

Compilation::Compilation(const RunSpec& spec, Engine engine) {
  const fs::path library =
      library_folder() / fmt::format("libloopscope-{}.so", engine_text(engine));
  if (access(library.c_str(), R_OK) != 0) fail_to("find the engine " + library.string());
  Pipe pipe = pipe_from_child();
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null");
  std::error_code error;
  std::string folder = absolute(fs::temp_directory_path(error) / "loopscope-XXXXXX");
  if (error) throw Error("cannot use the folder for temporary files: " + error.message());
  if (!mkdtemp(folder.data())) fail_to("make a temporary folder");

  executable_ = folder / spec.program.front().stem();
  compiler_.emplace(
      Command{.words = compiler_words(spec, engine, executable_),
              .environment = {"TMPDIR=" + folder},
              .input = nothing.get(),
              .output = pipe.theirs.get(),
              .errors = pipe.theirs.get(),
              .folder_to_remove = folder,
              .confinement = spec.confined ? Confinement::limited : Confinement::none});
  output_ = std::move(pipe.ours);
}

std::optional<bool> Compilation::result(Micros patience) {
  // Once its output has closed, its end is a moment away.
  const timespec limit =
      probe::to_timespec(std::min(patience, Micros{output_ ? 50'000 : 200}).count());
  pollfd readable{output_.get(), POLLIN};
  ppoll(&readable, 1, &limit, nullptr);
  const std::optional<int> status = compiler_->status();
  output_.read_into(messages_);
  messages_.resize(std::min(messages_.size(), most_messages));
  return status ? std::optional(*status == 0) : std::nullopt;
}

}  // namespace loopscope
