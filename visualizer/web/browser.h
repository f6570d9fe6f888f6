// The page around the player. page/*.js is the other side of each call.
#pragma once

#include <emscripten/val.h>

namespace loopscope {

inline emscripten::val browser() {
  return emscripten::val::global("loopscope");
}

}  // namespace loopscope
