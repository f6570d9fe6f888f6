// The engines' source files, in which the index finds each name.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "course/text/outline.h"
#include "trace/contents.h"

namespace loopscope {

struct SourcePlace {
  std::string file;  // "reactor/classic/loop.cpp"
  int line = 0;
  std::string comment;  // its prototype's, which says what it does, or else its own
};

class EngineSources {
 public:
  EngineSources() = default;
  // `folder` holds "reactor".
  explicit EngineSources(const std::filesystem::path& folder);

  // `name` may follow the end of a file's name, as in "epoll.cpp dispatch".
  [[nodiscard]] std::optional<SourcePlace> find(Engine engine, std::string_view name) const;
  [[nodiscard]] const std::string& text_of(const std::string& file) const {
    return texts_.at(file);
  }

 private:
  struct Filed {
    std::string file;
    Definition definition;
  };

  std::map<std::string, std::string> texts_;
  std::multimap<std::string, Filed, std::less<>> definitions_;
};

}  // namespace loopscope
