#include "runner/compile/compiler_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "probe/channel.h"
#include "runner/compile/executable.h"
#include "runner/compile/program.h"
#include "runner/compile/replacement.h"
#include "runner/system/installation.h"
#include "trace/error.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// As a makefile or pkg-config would ask. The traced engine takes its place.
bool links_libevent(const std::string& flag) {
  if (flag == "-lloopscope-classic" || flag == "-lloopscope-modern") return true;
  const fs::path file = fs::path(flag).filename();
  if (flag.starts_with("-l")) return is_libevent("lib" + flag.substr(2));
  return !flag.starts_with('-') && file.has_extension() && is_libevent(file) &&
         (file.extension() == ".a" || file.string().find(".so") != std::string::npos);
}

std::string_view language_in(const Recipe& recipe, const fs::path& file) {
  return recipe.capital_c_is_c && file.extension() == ".C" ? "c" : language_of(file);
}

}  // namespace

std::vector<std::string> reading_words(const RunSpec& spec, const Recipe& recipe) {
  const auto is_partly_in = [&](std::string_view language) {
    return std::ranges::any_of(
        spec.program, [&](const fs::path& file) { return language_in(recipe, file) == language; });
  };
  const std::string name = is_partly_in("c++") ? "c++" : "cc";
  const std::optional<fs::path> compiler = find_on_path(name);
  if (!compiler)
    throw Error(fmt::format("there is no compiler named {}. Install g++, and try again", name));

  std::vector<std::string> words{*compiler, "-g", "-O0", "-DLOOPSCOPE", "-pthread"};
  const fs::path engine = engine_text(recipe.engine);
  for (const fs::path& folder : {engine, fs::path("common"), "absent" / engine})
    words.insert(words.end(), {"-I", include_folder() / folder});
  if (is_partly_in("c")) {
    words.insert(words.end(), {"-include", include_folder() / "older_c.h"});
  } else {
    words.emplace_back("-std=gnu++20");
  }
  if (recipe.with_system_headers) {
    words.emplace_back("-D_GNU_SOURCE=");
    for (const char* header : {"errno.h", "netdb.h", "stdio.h", "sys/uio.h", "time.h"})
      words.insert(words.end(), {"-include", header});
  }
  return words;
}

std::vector<std::string> source_words(const std::vector<fs::path>& files, const Recipe& recipe) {
  std::vector<std::string> words;
  for (const fs::path& file : files) {
    const bool reads_as_flag = file.native().starts_with('-') || file.native().starts_with('@');
    words.insert(words.end(),
                 {"-x", std::string(language_in(recipe, file)), reads_as_flag ? "." / file : file});
  }
  words.insert(words.end(), {"-x", "none"});
  return words;
}

std::vector<std::string> linking_words(const RunSpec& spec, Engine engine) {
  std::vector<std::string> words;
  std::ranges::remove_copy_if(spec.compiler_flags, std::back_inserter(words), links_libevent);
  if (spec.replacement) {
    std::ranges::move(words_for_engine_with(*spec.replacement), std::back_inserter(words));
  } else {
    words.insert(words.end(), {"-L", library_folder(),
                               fmt::format("-lloopscope-{}-traced", engine_text(engine))});
  }
  // These call probe/watching.cpp.
  if (!spec.watched_functions.empty()) words.emplace_back("-finstrument-functions");
  if (spec.watches_memory) {
    for (const char* name : {"malloc", "calloc", "realloc", "strdup", "_Znwm", "_Znam"})
      words.push_back(fmt::format("-Wl,--wrap={}", name));
    words.insert(words.end(), {"-L", library_folder(), fmt::format("-l:{}", probe::library_name)});
  }
  words.emplace_back("-lm");
  return words;
}

}  // namespace loopscope
