#include "runner/collect/symbols.h"

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>

#include <algorithm>
#include <cstring>

#include "runner/collect/class_outlines.h"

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
Dwarf_Die* unit_at(Dwfl_Module* contents, Address address, Dwarf_Addr& bias) {
  Dwarf_Die* unit = nullptr;
  while ((unit = dwfl_module_nextcu(contents, unit, &bias)) &&
         dwarf_haspc(unit, address - bias) != 1) {
  }
  return unit;
}

std::filesystem::path path_in_unit(Dwarf_Die* unit, const char* file) {
  Dwarf_Attribute attribute;
  const char* folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
  return file ? std::filesystem::path(folder ? folder : "") / file : "";
}

// As dwarf_decl_file, which takes Clang's file number 0 for none.
std::filesystem::path file_named_by(Dwarf_Die* entry, unsigned attribute_name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  Dwarf_Die unit;
  Dwarf_Files* files = nullptr;
  if (dwarf_formudata(dwarf_attr_integrate(entry, attribute_name, &attribute), &number) != 0 ||
      !dwarf_cu_die(attribute.cu, &unit, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr) ||
      dwarf_getsrcfiles(&unit, &files, nullptr) != 0) {
    return {};
  }
  return path_in_unit(&unit, dwarf_filesrc(files, number, nullptr, nullptr));
}

bool is_system_header(const std::filesystem::path& file) {
  return file.lexically_normal().string().starts_with("/usr/include/");
}

// An optimised program has parts of the system's headers inlined, such as the fortified `recv`.
// Moves `symbol` out to the line that called them.
void leave_system_headers(Dwarf_Die* scope, Address address, Symbol& symbol) {
  Dwarf_Die inner;
  for (int end = dwarf_child(scope, &inner); end == 0; end = dwarf_siblingof(&inner, &inner)) {
    if (dwarf_tag(&inner) == DW_TAG_namespace || dwarf_haspc(&inner, address) == 1)
      leave_system_headers(&inner, address, symbol);
  }
  Dwarf_Attribute attribute;
  Dwarf_Word line = 0;
  if (is_system_header(symbol.file) &&
      dwarf_formudata(dwarf_attr(scope, DW_AT_call_line, &attribute), &line) == 0) {
    symbol.file = file_named_by(scope, DW_AT_call_file);
    symbol.line = static_cast<int>(line);
  }
}

void find_line(Dwfl_Module* contents, Address address, Symbol& symbol) {
  Dwarf_Addr bias = 0;
  Dwarf_Die* unit = unit_at(contents, address, bias);
  Dwarf_Line* line = unit ? dwarf_getsrc_die(unit, address - bias) : nullptr;
  if (!line) return;
  symbol.file = path_in_unit(unit, dwarf_linesrc(line, nullptr, nullptr));
  dwarf_lineno(line, &symbol.line);
  if (is_system_header(symbol.file)) leave_system_headers(unit, address - bias, symbol);
}

std::map<int, std::string> functions_defined(Dwarf_Die* unit, const std::filesystem::path& file) {
  std::vector<Dwarf_Die> all;
  const auto gather = [](Dwarf_Die* function, void* list) -> int {
    static_cast<std::vector<Dwarf_Die>*>(list)->push_back(*function);
    return DWARF_CB_OK;
  };
  dwarf_getfuncs(unit, gather, &all, 0);
  std::map<int, std::string> by_line;
  for (Dwarf_Die& function : all) {
    const char* name = dwarf_diename(&function);
    int line = 0;
    if (name && !dwarf_hasattr_integrate(&function, DW_AT_artificial) &&
        dwarf_decl_line(&function, &line) == 0 &&
        file_named_by(&function, DW_AT_decl_file) == file) {
      by_line[line].assign(name, std::strcspn(name, "<("));
    }
  }
  std::erase_if(by_line, [](const auto& entry) { return entry.second == "operator"; });
  return by_line;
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

Layer layer_of(std::string_view symbol) {
  const auto has = [symbol](std::string_view mark) { return symbol.find(mark) != symbol.npos; };
  if (has(".actor") || has(".resume") || has(".part.")) return Layer::body;
  const bool deletes =
      symbol.starts_with("_Z") && symbol.substr(0, symbol.find('.')).ends_with("D0Ev");
  return deletes || has(".destroy") ? Layer::shell : Layer::whole;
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

Symbols::Entry* Symbols::opened_entry(Address address) {
  const auto entry = std::ranges::find_if(
      modules_, [address](const Entry& one) { return holds(one.module, address); });
  if (entry == modules_.end()) return nullptr;
  if (!entry->file) {
    entry->file.reset(dwfl_begin(&callbacks));
    const char* path = entry->module.path.c_str();
    entry->contents = dwfl_report_elf(entry->file.get(), path, path, -1, entry->module.bias, true);
    dwfl_report_end(entry->file.get(), nullptr, nullptr);
  }
  return &*entry;
}

Origin Symbols::origin_of(const Symbol& symbol) {
  const Entry& entry = *opened_entry(symbol.address);
  Dwarf_Addr bias = 0;
  Dwarf_Die* unit = unit_at(entry.contents, symbol.address, bias);
  return {entry.module.path, path_in_unit(unit, dwarf_diename(unit)),
          functions_defined(unit, symbol.file)};
}

Dwfl_Module* Symbols::executable_contents() {
  const auto executable =
      std::ranges::find_if(modules_, [](const Entry& entry) { return entry.module.is_executable; });
  const Entry* entry =
      executable == modules_.end() ? nullptr : opened_entry(executable->module.start);
  return entry ? entry->contents : nullptr;
}

std::vector<ClassOutline> Symbols::find_classes(
    const std::function<bool(const std::filesystem::path&)>& is_own) {
  std::vector<ClassOutline> classes;
  Dwfl_Module* const contents = executable_contents();
  Dwarf_Addr bias = 0;
  for (Dwarf_Die* unit = nullptr; contents && (unit = dwfl_module_nextcu(contents, unit, &bias));) {
    add_class_outlines(
        unit,
        [&](Dwarf_Die* entry) {
          const std::filesystem::path file = file_named_by(entry, DW_AT_decl_file);
          return !file.empty() && !is_system_header(file) && is_own(file);
        },
        classes);
  }
  return classes;
}

Symbol Symbols::find_main() {
  Dwfl_Module* const contents = executable_contents();
  if (!contents) return {};
  for (int i = dwfl_module_getsymtab(contents); i-- > 0;) {
    GElf_Sym found{};
    GElf_Addr address = 0;
    const char* name =
        dwfl_module_getsym_info(contents, i, &found, &address, nullptr, nullptr, nullptr);
    if (name && std::string_view(name) == "main") return find(address);
  }
  return {};
}

Symbol Symbols::find(Address address) {
  const Entry* entry = opened_entry(address);
  if (!entry) return {};
  Symbol symbol{.in_program = is_programs(entry->module), .address = address};
  if (!entry->contents) return symbol;

  GElf_Off offset = 0;
  GElf_Sym found{};
  const char* name =
      dwfl_module_addrinfo(entry->contents, address, &offset, &found, nullptr, nullptr, nullptr);
  if (name && offset < found.st_size) {
    symbol.function = plain_function_name(name);
    symbol.layer = layer_of(name);
  }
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
  // The ".Frame" in the symbol of a coroutine's body is no suffix, but part of a type's name.
  const std::size_t frame = symbol.starts_with("_Z") ? symbol.rfind(".Frame") : std::string::npos;
  std::string name =
      symbol.substr(0, symbol.find_first_of(".@", frame == std::string::npos ? 0 : frame + 1));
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
