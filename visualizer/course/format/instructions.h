// What a page tells the student to press, as read from its own words.
#pragma once

#include "course/text/prose.h"
#include "model/run/player.h"

namespace loopscope {

// The buttons that move the run.
enum class Control : std::uint8_t { back, step, over, out, next_callback, next_iteration };

std::string_view label_of(Control control);
void press(Control control, Player& player);

struct Instruction {
  std::string label;               // of a button or a tab, or an event's name
  std::optional<Control> control;  // if it is one
  int times = 1;
  bool repeated = false;  // until the page's `reaches`
};

// In a sentence that has "press", "click" or "open", each name in bold is one, and so is an event
// after "click". The lesson's own Next is left out.
std::vector<Instruction> instructions_in(const Prose& prose);

}  // namespace loopscope
