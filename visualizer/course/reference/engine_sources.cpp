#include "course/reference/engine_sources.h"

#include <algorithm>

#include "course/text/lines.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

bool belongs_to(Engine engine, std::string_view file) {
  return file.find(engine == Engine::classic ? "/modern/" : "/classic/") == std::string_view::npos;
}

}  // namespace

EngineSources::EngineSources(const fs::path& folder) {
  for (const char* part : {"classic", "modern", "include", "backend", "support"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(folder / "reactor" / part)) {
      if (file.extension() != ".h" && file.extension() != ".cpp") continue;
      texts_[file.lexically_relative(folder).string()] = read_text(file);
    }
  }
  for (const auto& [file, text] : texts_) {
    for (const Definition& definition : outline_of(text)) {
      definitions_.emplace(definition.name, Filed{file, definition});
    }
  }
}

std::optional<SourcePlace> EngineSources::find(Engine engine, std::string_view name) const {
  const std::size_t space = name.find(' ');
  const std::string file_end = space == name.npos ? "" : "/" + std::string(name.substr(0, space));
  std::vector<const Filed*> found;
  for (auto [one, end] = definitions_.equal_range(name.substr(space + 1)); one != end; ++one) {
    const std::string& file = one->second.file;
    if (belongs_to(engine, file) && file.ends_with(file_end)) found.push_back(&one->second);
  }
  if (found.empty()) return std::nullopt;

  const Filed& best = **std::ranges::min_element(found, {}, [](const Filed* one) {
    return std::pair(one->definition.form, one->definition.depth);
  });
  SourcePlace place{best.file, best.definition.line, best.definition.comment};
  for (const Filed* one : found) {
    const Definition& promise = one->definition;
    if (best.definition.form == Definition::Form::function &&
        promise.form == Definition::Form::prototype && !promise.comment.empty()) {
      place.comment = promise.comment;
    }
  }
  return place;
}

}  // namespace loopscope
