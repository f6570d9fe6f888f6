// Where a function or a struct is in libevent itself.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "course/text/outline.h"
#include "trace/contents.h"

namespace loopscope {

struct UpstreamPlace {
  std::string label;    // "event.c:2596"
  std::string address;  // of that line, in the release that the engine follows
};

// None if that release has no such thing, or has several of that name.
std::optional<UpstreamPlace> upstream_place(Engine engine, Definition::Form form,
                                            std::string_view name);

}  // namespace loopscope
