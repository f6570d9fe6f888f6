#include "runner/collect/symbols.h"

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>

#include <algorithm>

namespace loopscope {
namespace {

// Only what is in the file itself: the library's own search may ask a server.
int no_separate_debug_file(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*, const char*,
                           GElf_Word, char**) {
  return -1;
}

constexpr Dwfl_Callbacks callbacks{.find_debuginfo = no_separate_debug_file};

bool holds(const Module& module, Address address) {
  return address >= module.start && address < module.end;
}

bool is_programs(const Module& module) {
  constexpr std::array system{"libloopscope-", "libc.so", "libstdc++", "libc++",    "libgcc_s",
                              "libasan",       "libtsan", "ld-linux",  "linux-vdso"};
  const std::string name = module.path.filename();
  return module.is_executable ||
         std::ranges::none_of(system, [&](const char* start) { return name.starts_with(start); });
}

// Goes through the units, since Clang writes no index of their addresses.
void find_line(Dwfl_Module* contents, Address address, Symbol& symbol) {
  Dwarf_Addr bias = 0;
  for (Dwarf_Die* unit = nullptr; (unit = dwfl_module_nextcu(contents, unit, &bias));) {
    if (dwarf_haspc(unit, address - bias) != 1) continue;
    Dwarf_Line* line = dwarf_getsrc_die(unit, address - bias);
    const char* file = line ? dwarf_linesrc(line, nullptr, nullptr) : nullptr;
    if (!file) return;
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    symbol.file = std::filesystem::path(folder ? folder : "") / file;
    dwarf_lineno(line, &symbol.line);
    return;
  }
}

// Leaves out whatever stands in brackets: parameters, template arguments, "(anonymous namespace)".
std::string without_brackets(std::string_view name) {
  std::string kept;
  int depth = 0;
  for (const char letter : name) {
    if (std::string_view("(<[").find(letter) != std::string_view::npos) {
      ++depth;
    } else if (std::string_view(")>]").find(letter) != std::string_view::npos) {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0 &&
               (letter != ':' || !(kept.empty() || kept.ends_with("::") || kept.ends_with(' ')))) {
      kept += letter;
    }
  }
  return kept;
}

}  // namespace

void Symbols::CloseFile::operator()(Dwfl* file) const {
  dwfl_end(file);
}

bool Symbols::is_in_program(Address address) const {
  return std::ranges::any_of(modules_, [address](const Entry& entry) {
    return holds(entry.module, address) && is_programs(entry.module);
  });
}

Symbol Symbols::find(Address address) {
  const auto entry = std::ranges::find_if(
      modules_, [address](const Entry& one) { return holds(one.module, address); });
  if (entry == modules_.end()) return {};
  if (!entry->file) {
    entry->file.reset(dwfl_begin(&callbacks));
    const char* path = entry->module.path.c_str();
    entry->contents = dwfl_report_elf(entry->file.get(), path, path, -1, entry->module.bias, true);
    dwfl_report_end(entry->file.get(), nullptr, nullptr);
  }
  Symbol symbol{.in_program = is_programs(entry->module)};
  if (!entry->contents) return symbol;

  GElf_Off offset = 0;
  GElf_Sym found{};
  const char* name =
      dwfl_module_addrinfo(entry->contents, address, &offset, &found, nullptr, nullptr, nullptr);
  if (name && offset < found.st_size) symbol.function = plain_function_name(name);
  // The engine's functions go by libevent's names, wherever the engine is linked.
  if (symbol.function.starts_with("loopscope::")) {
    symbol.function.erase(0, symbol.function.rfind(':') + 1);
    symbol.in_program = false;
  }
  if (is_programs(entry->module)) find_line(entry->contents, address, symbol);
  return symbol;
}

std::string plain_function_name(const std::string& symbol) {
  // The compiler marks its copies of a function with suffixes such as ".constprop.0".
  std::string name = symbol.substr(0, symbol.find_first_of(".@"));
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, void (*)(void*)> full(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!full) return name;

  name = without_brackets(full.get());
  const std::size_t lambda = std::min(name.find("{lambda"), name.find("$_"));
  std::string owner = name.substr(0, lambda);
  if (owner.ends_with("::")) owner.resize(owner.size() - 2);
  if (owner.ends_with(" const")) owner.resize(owner.rfind(' '));
  owner.erase(0, owner.rfind(' ') + 1);  // a template's symbol starts with its result type
  if (lambda == std::string::npos) return owner;
  return owner.empty() ? "lambda" : "lambda in " + owner;
}

}  // namespace loopscope
