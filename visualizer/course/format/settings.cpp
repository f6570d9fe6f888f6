#include "course/format/settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/words.h"

namespace loopscope {
namespace {

struct KeyAndValue {
  std::string_view key;
  std::string_view value;
};

std::optional<KeyAndValue> setting_in(std::string_view text) {
  text = trimmed(text);
  const std::size_t end =
      std::min(lower_case(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz_"), text.size());
  const std::string_view rest = trimmed(text.substr(end));
  for (const std::string_view colon : {":", "："}) {
    if (end > 0 && rest.starts_with(colon)) {
      return KeyAndValue{text.substr(0, end), trimmed(rest.substr(colon.size()))};
    }
  }
  return std::nullopt;
}

}  // namespace

Settings::Settings(Lines& lines, const std::vector<std::string>& keys) {
  for (; !lines.empty(); lines = lines.subspan(1)) {
    const auto [text, number] = lines.front();
    if (trimmed(text).empty()) continue;
    const std::optional<KeyAndValue> setting = setting_in(text);
    if (!setting) return;
    const std::string key = lower_case(setting->key);
    if (std::ranges::find(keys, key) == keys.end()) {
      if (key != setting->key) return;  // a sentence, such as "Note: ..."
      throw Mistake(number,
                    fmt::format("\"{}\" is not a setting here. {}", key, suggestion(key, keys)));
    }
    if (!values_.emplace(key, Line{setting->value, number}).second) {
      throw Mistake(number, fmt::format("\"{}\" is given twice. Remove one.", key));
    }
  }
}

std::optional<Line> Settings::find(const std::string& key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t choose(Line value, const std::vector<std::string>& choices) {
  const auto chosen = std::ranges::find(choices, lower_case(value.text));
  if (chosen != choices.end()) return static_cast<std::size_t>(chosen - choices.begin());
  throw Mistake(value.number, fmt::format("\"{}\" is not one of the choices. {}", value.text,
                                          suggestion(value.text, choices)));
}

std::vector<Panel> parse_panels(Line list) {
  const std::vector<std::string> names(panel_names.begin(), panel_names.end());
  std::vector<Panel> panels;
  for (const std::string& name : split_list(list.text)) {
    panels.push_back(static_cast<Panel>(choose({name, list.number}, names)));
  }
  return panels;
}

Folding parse_folding(Line list) {
  Folding folding;
  for (const std::string& name : split_list(list.text)) {
    const std::size_t chosen =
        choose({name, list.number}, {"sifts", "setup", "bookkeeping", "nothing"});
    folding.sifts |= chosen == 0;
    folding.setup |= chosen == 1;
    folding.bookkeeping |= chosen == 2;
  }
  return folding;
}

}  // namespace loopscope
