#include "runner/compile/executable.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <gelf.h>
#include <poll.h>

#include <algorithm>
#include <memory>
#include <sstream>

#include "runner/compile/missing_parts.h"
#include "runner/system/installation.h"
#include "runner/system/process.h"
#include "trace/error.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

struct Contents {
  bool is_elf = false;
  bool is_dynamic = false;
  std::optional<Engine> engine;  // one of ours, linked into it
  bool has_real_libevent = false;
};

// An engine names its files in its trace points, and any libevent the variables that it reads.
Contents contents_of(const fs::path& executable) {
  const Descriptor file(open(executable.c_str(), O_RDONLY | O_CLOEXEC),
                        "read " + executable.string());
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(file.get(), ELF_C_READ_MMAP, nullptr),
                                                elf_end);
  Contents contents{.is_elf = elf_kind(elf.get()) == ELF_K_ELF};
  if (!contents.is_elf) return contents;
  GElf_Phdr segment{};
  for (int i = 0; gelf_getphdr(elf.get(), i, &segment); ++i)
    contents.is_dynamic |= segment.p_type == PT_INTERP;

  std::size_t size = 0;
  const char* start = elf_rawfile(elf.get(), &size);
  const auto holds = [bytes = std::string_view(start, size)](std::string_view text) {
    return bytes.find(text) != std::string_view::npos;
  };
  if (holds("reactor/classic/")) contents.engine = Engine::classic;
  if (holds("reactor/modern/")) contents.engine = Engine::modern;
  contents.has_real_libevent = !contents.engine && holds("EVENT_SHOW_METHOD");
  return contents;
}

// Told so by these variables, the loader lists the libraries and missing symbols, and starts
// nothing.
std::string ask_loader(const fs::path& executable, const std::string& preloads) {
  const char* inherited = std::getenv("LD_LIBRARY_PATH");
  Pipe pipe = pipe_from_child();
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null");
  const Process loader(
      {.words = {executable},
       .environment = {"LD_TRACE_LOADED_OBJECTS=1", "LD_WARN=1", "LD_BIND_NOW=1",
                       "LD_PRELOAD=" + preloads,
                       fmt::format("LD_LIBRARY_PATH={}{}{}", library_folder().native(),
                                   inherited ? ":" : "", inherited ? inherited : "")},
       .input = nothing.get(),
       .output = pipe.theirs.get(),
       .errors = pipe.theirs.get()});
  pipe.theirs.close();
  constexpr int patience_ms = 10'000;
  std::string answer;
  for (pollfd readable{pipe.ours.get(), POLLIN}; pipe.ours; pipe.ours.read_into(answer)) {
    if (poll(&readable, 1, patience_ms) == 0) break;
  }
  return answer;
}

// Its own, and those that they need in turn.
std::vector<std::string> libraries_of(const fs::path& executable) {
  std::vector<std::string> libraries;
  std::istringstream lines(ask_loader(executable, ""));
  for (std::string line, library; std::getline(lines, line);) {
    if (line.starts_with('\t') && std::istringstream(line) >> library)
      libraries.push_back(fs::path(library).filename());
  }
  return libraries;
}

// "libevent_core-2.1.so.7" gives "libloopscope-as-event_core-7.so". See real_libevent.cmake.
std::string shim_for(const std::string& library, const std::string& name) {
  constexpr std::string_view release = "-2.1.so.";
  const std::size_t split = library.find(release);
  if (split != std::string::npos) {
    std::string shim = fmt::format("libloopscope-as-{}-{}.so", library.substr(3, split - 3),
                                   library.substr(split + release.size()));
    if (exists(library_folder() / shim)) return shim;
  }
  throw Error(
      fmt::format("{} is linked to {}, and loopscope can stand in only for libevent 2.1; give its "
                  "source files instead",
                  name, library));
}

void refuse_static(const Contents& contents, const std::string& name) {
  if (contents.has_real_libevent) {
    throw Error(fmt::format(
        "{} has a static libevent linked into it, which loopscope cannot replace; link it to the "
        "shared library, or give its source files instead",
        name));
  }
  if (contents.is_elf && !contents.is_dynamic)
    throw Error(fmt::format("{} is linked statically, so loopscope cannot look inside it", name));
}

}  // namespace

bool is_libevent(const std::string& library) {
  constexpr std::array parts{"", "_core", "_extra", "_pthreads", "_openssl", "_mbedtls"};
  const std::string stem = library.substr(0, library.find_first_of("-."));
  return std::ranges::any_of(
      parts, [&](const char* part) { return stem == "libevent" + std::string(part); });
}

Linkage examine_executable(const fs::path& file, const std::string& name,
                           std::optional<Engine> asked) {
  const Contents contents = contents_of(file);
  refuse_static(contents, name);
  std::optional<Engine> engine = contents.engine;
  std::string preloads;
  bool needs_libevent = false;
  for (const std::string& library :
       contents.is_elf ? libraries_of(file) : std::vector<std::string>{}) {
    for (const Engine ours : {Engine::classic, Engine::modern}) {
      if (!library.starts_with(fmt::format("libloopscope-{}", engine_text(ours)))) continue;
      engine = ours;
      preloads += fmt::format(" libloopscope-as-{}.so", engine_text(ours));
    }
    if (is_libevent(library)) {
      needs_libevent = true;
      preloads += ' ' + shim_for(library, name);
    }
  }
  if (!needs_libevent) return {engine.value_or(asked.value_or(Engine::classic)), preloads};

  if (engine == Engine::classic || asked == Engine::classic) {
    throw Error(fmt::format(
        "{} is linked to libevent 2.1, which only the modern engine can stand in for", name));
  }
  if (const std::string lacks = missing_parts_text(name, ask_loader(file, preloads));
      !lacks.empty())
    throw Error(lacks);
  return {Engine::modern, preloads};
}

}  // namespace loopscope
