#include "course/format/panel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "trace/words.h"

namespace loopscope {

std::optional<Panel> panel_named(std::string_view name) {
  const auto found = std::ranges::find(panel_names, lower_case(name));
  if (found == panel_names.end()) return std::nullopt;
  return static_cast<Panel>(found - panel_names.begin());
}

std::string panel_names_text() {
  return fmt::format("{}", fmt::join(panel_names, ", "));
}

}  // namespace loopscope
