// Reads the course's YAML files that are a format number and one list of maps.
#pragma once

#include <yaml-cpp/yaml.h>

#include <functional>

#include "course/text/lines.h"

namespace loopscope {

// Hands each item of the list under `key` to `read`, which may throw Mistake. Throws Error, which
// names the file and the line.
void read_yaml_list(const std::filesystem::path& file, const std::string& key,
                    const std::function<void(const YAML::Node&)>& read);

int line_of(const YAML::Node& node);

// These throw Mistake.
void allow_keys(const YAML::Node& map, const std::vector<std::string>& keys);
std::string text_at(const YAML::Node& map, const std::string& key);
// A lone value counts as a list of one.
std::vector<std::string> list_at(const YAML::Node& map, const std::string& key);

}  // namespace loopscope
