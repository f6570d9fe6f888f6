#include "runner/compile/compilation.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "probe/channel.h"
#include "runner/compile/executable.h"
#include "runner/compile/program.h"
#include "runner/compile/replacement.h"
#include "runner/system/installation.h"
#include "runner/system/scratch_folder.h"
#include "trace/error.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_messages = 1 << 20;

// As a makefile or pkg-config would ask. The traced engine takes its place.
bool links_libevent(const std::string& flag) {
  if (flag == "-lloopscope-classic" || flag == "-lloopscope-modern") return true;
  const fs::path file = fs::path(flag).filename();
  if (flag.starts_with("-l")) return is_libevent("lib" + flag.substr(2));
  return !flag.starts_with('-') && file.has_extension() && is_libevent(file) &&
         (file.extension() == ".a" || file.string().find(".so") != std::string::npos);
}

bool is_partly_in(const RunSpec& spec, std::string_view language) {
  return std::ranges::count(spec.program, language, language_of) > 0;
}

fs::path find_compiler(const RunSpec& spec) {
  const fs::path name = is_partly_in(spec, "c++") ? "c++" : "cc";
  if (const auto found = find_on_path(name)) return *found;
  throw Error(
      fmt::format("there is no compiler named {}. Install g++, and try again", name.string()));
}

std::vector<std::string> compiler_words(const fs::path& compiler, const RunSpec& spec,
                                        Engine engine, const fs::path& output) {
  std::vector<std::string> words{compiler,
                                 "-g",
                                 "-O0",
                                 "-DLOOPSCOPE",
                                 "-pthread",
                                 "-I",
                                 include_folder() / engine_text(engine),
                                 "-I",
                                 include_folder() / "common",
                                 "-I",
                                 include_folder() / "absent" / engine_text(engine),
                                 "-o",
                                 output};
  if (!is_partly_in(spec, "c")) words.emplace_back("-std=gnu++20");
  for (const fs::path& file : spec.program) {
    const bool reads_as_flag = file.native().starts_with('-') || file.native().starts_with('@');
    words.insert(words.end(),
                 {"-x", std::string(language_of(file)), reads_as_flag ? "." / file : file});
  }
  words.insert(words.end(), {"-x", "none"});
  std::ranges::remove_copy_if(spec.compiler_flags, std::back_inserter(words), links_libevent);
  const std::vector<std::string> engine_words =
      spec.replacement
          ? words_for_engine_with(*spec.replacement)
          : std::vector<std::string>{"-L", library_folder(),
                                     fmt::format("-lloopscope-{}-traced", engine_text(engine))};
  words.insert(words.end(), engine_words.begin(), engine_words.end());
  words.emplace_back("-lm");
  return words;
}

}  // namespace

Compilation::Compilation(const RunSpec& spec, Engine engine) {
  const fs::path library =
      library_folder() / fmt::format("libloopscope-{}-traced.so", engine_text(engine));
  if (access(library.c_str(), R_OK) != 0) fail_to("find the engine " + library.string());
  const fs::path compiler = find_compiler(spec);
  Pipe pipe = pipe_from_child();
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null");
  const std::string folder = make_temporary_folder();

  executable_ = folder / spec.program.front().stem();
  compiler_.emplace(
      Command{.words = compiler_words(compiler, spec, engine, executable_),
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
