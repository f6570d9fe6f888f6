// The fields of an event or a base, each with its value and what it is for.
#pragma once

#include <string>
#include <vector>

#include "model/state/state.h"
#include "trace/contents.h"

namespace loopscope {

struct Field {
  std::string_view name;
  std::string value;
  std::string_view meaning;
};

std::vector<Field> event_fields(const Trace& trace, const State& state, EventId id);
std::vector<Field> base_fields(const Trace& trace, const State& state, BaseId id);

}  // namespace loopscope
