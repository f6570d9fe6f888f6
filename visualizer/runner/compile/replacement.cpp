#include "runner/compile/replacement.h"

#include <fmt/format.h>

#include <set>

#include "runner/system/installation.h"
#include "trace/error.h"

namespace loopscope {

namespace fs = std::filesystem;

// Objects, since a linker would take from an archive whatever the stand-in leaves out.
std::vector<std::string> words_for_engine_with(const Replacement& replacement) {
  const fs::path folder = library_folder() / "lab";
  std::error_code missing;
  std::set<fs::path> objects{fs::directory_iterator(folder, missing), {}};
  if (objects.erase(folder / fs::path(replacement.engine_file).filename().concat(".o")) == 0) {
    throw Error(fmt::format("{} holds no object of {}, so that file cannot be replaced",
                            folder.string(), replacement.engine_file));
  }
  const fs::path reactor = data_folder() / "reactor";
  std::vector<std::string> words{"-I", reactor, "-I", reactor / "classic", "-Werror=return-type"};
  words.insert(words.end(), {"-x", "c++", replacement.file, "-x", "none"});
  words.emplace_back("-Wl,--wrap=poll");  // the inspector checks what poll is given
  words.insert(words.end(), objects.begin(), objects.end());
  return words;
}

}  // namespace loopscope
