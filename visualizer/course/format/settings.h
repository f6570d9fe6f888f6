// The "key: value" lines under a heading, and the values that pages share with the front matter.
#pragma once

#include <map>

#include "course/format/lesson.h"

namespace loopscope {

class Settings {
 public:
  // Takes the settings off the front of `lines`.
  Settings(Lines& lines, const std::vector<std::string>& keys);

  [[nodiscard]] std::optional<Line> find(const std::string& key) const;

 private:
  std::map<std::string, Line> values_;
};

// The position of a value among the choices.
std::size_t choose(Line value, const std::vector<std::string>& choices);

std::vector<Panel> parse_panels(Line list);
Folding parse_folding(Line list);

}  // namespace loopscope
