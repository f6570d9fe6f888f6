#include "ui/page/page_event.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "trace/error.h"

namespace loopscope {

PageEvent read_page_event(std::string_view json) try {
  constexpr std::array<std::string_view, 5> kinds{"pointer", "key", "paste", "notice", "windowed"};
  const nlohmann::json fields = nlohmann::json::parse(json);
  const auto kind = std::ranges::find(kinds, fields.value("type", ""));
  if (kind == kinds.end()) throw Error("the event is of no known type");

  const auto number = [&](const char* name, double limit) {
    return static_cast<float>(std::clamp(fields.value(name, 0.0), -limit, limit));
  };
  return {.kind = static_cast<PageEvent::Kind>(kind - kinds.begin()),
          .passing = fields.value("passing", false),
          .shift = fields.value("shift", false),
          .control = fields.value("control", false),
          .at = {number("x", 1e6), number("y", 1e6)},
          .swipe = {number("swipeX", 1e5), number("swipeY", 1e5)},
          .wheel = {number("wheelX", 1e3), number("wheelY", 1e3)},
          .left_button = fields.value("left", false),
          .right_button = fields.value("right", false),
          .name = fields.value("name", ""),
          .text = fields.value("text", ""),
          .repeated = fields.value("repeated", false)};
} catch (const nlohmann::json::exception&) {
  throw Error("the event is malformed");
}

}  // namespace loopscope
