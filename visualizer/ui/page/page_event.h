// What the user does in a web page, as input.js reports it. The site and `serve` both read these.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ui/kit/geometry.h"

namespace loopscope {

struct PageEvent {
  enum class Kind : std::uint8_t { pointer, key, paste, notice, windowed };

  Kind kind = Kind::pointer;
  bool passing = false;  // the next event may share its frame
  bool shift = false;
  bool control = false;  // or Command

  Point at;     // in CSS pixels
  Point swipe;  // the same
  Point wheel;  // in notches
  bool left_button = false;
  bool right_button = false;

  std::string name;  // the DOM's KeyboardEvent.key, in lower case; empty for an input method's text
  std::string text;
  bool repeated = false;
};

// Throws Error if it is not an event in JSON.
PageEvent read_page_event(std::string_view json);

}  // namespace loopscope
