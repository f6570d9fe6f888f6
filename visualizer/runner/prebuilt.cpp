#include "runner/prebuilt.h"

#include <fcntl.h>
#include <gelf.h>

#include <algorithm>
#include <memory>

#include "runner/collect/symbols.h"

namespace loopscope {

Prebuilt::Prebuilt(Compilation& compilation, const std::vector<std::string>& watched_functions)
    : executable(compilation.executable()),
      sources(compilation.take_sources()),
      watched(find_watched_functions(executable, watched_functions)) {}

WatchedFunctions find_watched_functions(const std::filesystem::path& executable,
                                        const std::vector<std::string>& wanted) {
  WatchedFunctions found;
  if (wanted.empty()) return found;
  const Descriptor file(open(executable.c_str(), O_RDONLY | O_CLOEXEC), "read the executable");
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(file.get(), ELF_C_READ_MMAP, nullptr),
                                                elf_end);
  GElf_Ehdr head{};
  gelf_getehdr(elf.get(), &head);
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section));) {
    GElf_Shdr header{};
    if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB) continue;
    GElf_Sym symbol{};
    for (int i = 0; gelf_getsym(elf_getdata(section, nullptr), i, &symbol); ++i) {
      const char* text = elf_strptr(elf.get(), header.sh_link, symbol.st_name);
      if (!text || GELF_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_shndx == SHN_UNDEF)
        continue;
      // A member function counts as renamed: std::mutex has a `lock` too.
      const std::string name = plain_function_name(text);
      if (std::ranges::count(wanted, name) == 0) continue;
      found.names.insert(name);
      const auto distance = static_cast<std::int64_t>(symbol.st_value - head.e_entry);
      if (std::ranges::count(found.distances, distance) == 0) found.distances.push_back(distance);
    }
  }
  return found;
}

}  // namespace loopscope
