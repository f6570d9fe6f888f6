// The parts of the window that a lesson or a command can ask for by name.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace loopscope {

enum class Panel : std::uint8_t {
#define PANEL(id, name) id,
#include "course/format/panels.def"
#undef PANEL
};

inline constexpr auto panel_names = std::to_array<std::string_view>({
#define PANEL(id, name) name,
#include "course/format/panels.def"
#undef PANEL
});

std::optional<Panel> panel_named(std::string_view name);  // in any letter case
std::string panel_names_text();                           // for messages

}  // namespace loopscope
