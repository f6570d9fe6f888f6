// Cuts a Markdown file into its parts. These throw Mistake.
#pragma once

#include <functional>
#include <utility>

#include "course/text/lines.h"

namespace loopscope {

struct Part {
  Line head;
  Lines body;
};

struct Parts {
  Lines before;
  std::vector<Part> parts;
};

// Hands the file's lines to `read`, and turns a Mistake into an Error that names the file.
void read_markdown(const std::filesystem::path& file, const std::function<void(Lines)>& read);

// Separates the front matter from the rest.
std::pair<Lines, Lines> split_at_rules(Lines lines);

// Cuts at each line that `begins_part`, except inside a code block.
Parts cut(Lines lines, bool (*begins_part)(std::string_view));

}  // namespace loopscope
