#include "course/text/yaml_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/words.h"

namespace loopscope {
namespace {

// Letter case does not matter in a key.
YAML::Node with_small_keys(const YAML::Node& map) {
  if (!map.IsMap()) throw Mistake(std::max(line_of(map), 1), "expected lines of \"key: value\".");
  for (auto member : map) member.first = lower_case(member.first.Scalar());
  return map;
}

}  // namespace

void read_yaml_list(const std::filesystem::path& file, const std::string& key,
                    const std::function<void(const YAML::Node&)>& read) try {
  const YAML::Node top = with_small_keys(YAML::Load(read_text(file)));
  if (!top["format"] || top["format"].as<int>(0) != 1) throw Mistake(1, "add \"format: 1\".");
  if (!top[key] || !top[key].IsSequence())
    throw Mistake(1, fmt::format("add a list under \"{}\".", key));
  for (const YAML::Node& item : top[key]) read(with_small_keys(item));
} catch (const Mistake& mistake) {
  throw Error(located(file, mistake.line, mistake.what()));
} catch (const YAML::Exception& mistake) {
  throw Error(located(file, mistake.mark.line + 1, mistake.msg));
}

int line_of(const YAML::Node& node) {
  return node.Mark().line + 1;
}

void allow_keys(const YAML::Node& map, const std::vector<std::string>& keys) {
  for (const auto& member : map) {
    const std::string& key = member.first.Scalar();
    if (std::ranges::count(keys, key) > 0) continue;
    throw Mistake(line_of(member.first),
                  fmt::format("\"{}\" is not a key here. {}", key, suggestion(key, keys)));
  }
}

std::string text_at(const YAML::Node& map, const std::string& key) {
  if (!map[key] || map[key].IsNull()) throw Mistake(line_of(map), fmt::format("add \"{}\".", key));
  return map[key].as<std::string>();
}

std::vector<std::string> list_at(const YAML::Node& map, const std::string& key) {
  if (!map[key] || map[key].IsNull()) return {};
  if (map[key].IsScalar()) return {map[key].Scalar()};
  return map[key].as<std::vector<std::string>>();
}

}  // namespace loopscope
