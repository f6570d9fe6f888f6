// The parts of the window that a lesson or a command can ask for by name.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace loopscope {

enum class Panel : std::uint8_t {
  heap,
  common_timeouts,
  signals,
  descriptors,
  threads,
  queues,
  flags,
  fields,  // of the selected event or base
  source,
  stack,
  output,
  loop,
  sentence,
  timeline,
  findings,
};

inline constexpr auto panel_names = std::to_array<std::string_view>(
    {"heap", "common-timeouts", "signals", "descriptors", "threads", "queues", "flags", "fields",
     "source", "stack", "output", "loop", "sentence", "timeline", "findings"});

std::optional<Panel> panel_named(std::string_view name);  // in any letter case
std::string panel_names_text();                           // for messages

}  // namespace loopscope
