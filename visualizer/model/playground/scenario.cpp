#include "model/playground/scenario.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

namespace loopscope {
namespace {

constexpr std::size_t longest_identifier = 30;  // bytes

std::string usual_name(PlannedEvent::Kind kind) {
  constexpr std::array names{"timer", "socket", "signal"};
  return names[index_of(kind)];
}

// C allows Chinese characters in an identifier. These are U+4E00 to U+9FFF.
bool starts_with_chinese(std::string_view text) {
  const auto continues = [&](std::size_t at) { return (text[at] & 0xc0) == 0x80; };
  return text.size() >= 3 && continues(1) && continues(2) && text >= "\xe4\xb8\x80" &&
         text < "\xea";
}

// Its letters and digits from the first letter on, with one _ for whatever lay between them.
std::string identifier_from(std::string_view typed) {
  std::string name;
  bool apart = false;
  while (!typed.empty() && name.size() < longest_identifier) {
    const bool chinese = starts_with_chinese(typed);
    const auto byte = static_cast<unsigned char>(typed.front());
    const std::string_view letter = typed.substr(0, chinese ? 3 : 1);
    typed.remove_prefix(letter.size());
    const bool fits =
        chinese || (byte < 0x80 && (name.empty() ? std::isalpha(byte) : std::isalnum(byte)) != 0);
    if (fits && apart && !name.empty()) name += '_';
    if (fits) name += letter;
    apart = !fits;
  }
  return name;
}

}  // namespace

PlannedEvent& Scenario::create(PlannedEvent::Kind kind) {
  events.push_back({.kind = kind, .persistent = kind != PlannedEvent::Kind::timer});
  events.back().name = identifiers().back();
  return events.back();
}

void Scenario::remove(std::size_t index) {
  events.erase(events.begin() + static_cast<std::ptrdiff_t>(index));
  for (PlannedEvent& event : events) {
    std::erase_if(event.actions, [&](const CallbackAction& action) {
      return action.has_target() && action.target == index;
    });
    for (CallbackAction& action : event.actions) {
      if (action.target > index) --action.target;
    }
  }
}

std::vector<std::string> Scenario::identifiers() const {
  std::set<std::string> taken{"on_exit"};
  const auto claim = [&](const std::string& name) {
    const std::array symbols{name + "_ev", name + "_delay", name + "_pair", "on_" + name};
    if (std::ranges::any_of(symbols,
                            [&](const std::string& symbol) { return taken.contains(symbol); }))
      return false;
    taken.insert(symbols.begin(), symbols.end());
    return true;
  };

  std::vector<std::string> names;
  for (const PlannedEvent& event : events) {
    std::string stem = identifier_from(event.name);
    if (stem.empty()) stem = usual_name(event.kind);
    std::string name = stem;
    for (int number = 2; !claim(name); ++number) name = stem + std::to_string(number);
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace loopscope
