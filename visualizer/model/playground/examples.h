// The programs that the playground offers to start from.
#pragma once

#include <span>

#include "model/playground/scenario.h"

namespace loopscope {

struct PlaygroundExample {
  std::string_view title;
  std::string_view about;  // what to watch, and something to try
  Scenario scenario;
};

std::span<const PlaygroundExample> playground_examples();
// Null once the student has changed anything but the engine.
const PlaygroundExample* example_in(const Scenario& scenario);

// Makes `wanted` the scenario on show. The one that was there goes on the shelf, unless it is an
// example or empty; `wanted` comes off it.
void swap_in(Scenario wanted, Scenario& shown, std::vector<Scenario>& shelf);

}  // namespace loopscope
