#include "runner/compile/executable.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <memory>
#include <set>
#include <sstream>

#include "runner/compile/missing_parts.h"
#include "runner/compile/tool_output.h"
#include "runner/system/installation.h"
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
  bool may_hide_a_loop = false;  // it is stripped, and calls epoll itself
};

struct SymbolNames {
  std::set<std::string_view> defined;
  std::set<std::string_view> imported;
  bool stripped = true;
};

// Only those that could be libevent's, an engine's or epoll's.
SymbolNames functions_of(Elf* elf) {
  SymbolNames names;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section));) {
    GElf_Shdr header{};
    gelf_getshdr(section, &header);
    if (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM) continue;
    names.stripped &= header.sh_type != SHT_SYMTAB;
    Elf_Data* table = elf_getdata(section, nullptr);
    GElf_Sym symbol{};
    for (int i = 0; gelf_getsym(table, i, &symbol); ++i) {
      const char* text = elf_strptr(elf, header.sh_link, symbol.st_name);
      const std::string_view name = text ? text : "";
      if (name.starts_with("event_") || name == "loopscope_name" || name == "epoll_ctl")
        (symbol.st_shndx == SHN_UNDEF ? names.imported : names.defined).insert(name);
    }
  }
  return names;
}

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

  const SymbolNames names = functions_of(elf.get());
  contents.may_hide_a_loop = names.stripped && names.imported.contains("epoll_ctl");
  if (names.defined.contains("event_base_loop") && names.defined.contains("event_add")) {
    contents.has_real_libevent = !names.defined.contains("loopscope_name");
    contents.engine = names.defined.contains("event_assign") ? Engine::modern : Engine::classic;
  }
  return contents;
}

// Told so by these variables, the loader lists the libraries and missing symbols, and starts
// nothing.
std::string ask_loader(const fs::path& executable, const std::string& preloads) {
  const char* inherited = std::getenv("LD_LIBRARY_PATH");
  return output_of({.words = {executable},
                    .environment = {"LD_TRACE_LOADED_OBJECTS=1", "LD_WARN=1", "LD_BIND_NOW=1",
                                    "LD_PRELOAD=" + preloads,
                                    fmt::format("LD_LIBRARY_PATH={}{}{}", library_folder().native(),
                                                inherited ? ":" : "", inherited ? inherited : "")}},
                   Listen::to_errors_too);
}

std::vector<Complaint> undefined_symbols_in(std::string_view answer) {
  constexpr std::string_view mark = "undefined symbol: ";
  std::vector<Complaint> complaints;
  for (std::size_t at = 0; (at = answer.find(mark)) != std::string_view::npos;) {
    answer.remove_prefix(at + mark.size());
    complaints.push_back(
        {.text = answer.substr(0, answer.find_first_of(",\t\n")), .names_undefined = true});
  }
  return complaints;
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
  if (!needs_libevent) {
    Linkage linkage{engine.value_or(asked.value_or(Engine::classic)), preloads};
    if (!engine && contents.may_hide_a_loop) {
      linkage.notice = fmt::format(
          "{} is stripped, and not linked to the shared libevent. If it has a static one inside, "
          "its loop is not recorded.",
          name);
    }
    return linkage;
  }

  if (engine == Engine::classic || asked == Engine::classic) {
    throw Error(fmt::format(
        "{} is linked to libevent 2.1, which only the modern engine can stand in for", name));
  }
  if (const std::string lacks =
          missing_parts_text(name, undefined_symbols_in(ask_loader(file, preloads)));
      !lacks.empty())
    throw Error(lacks);
  return {Engine::modern, preloads};
}

}  // namespace loopscope
