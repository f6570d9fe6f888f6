#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("a run starts paused, and keys and buttons move through it both ways") {
  Desktop desktop;
  Window window(desktop, {"run", program("mixed.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.expect("toolbar", "classic 1.4");
  window.press({"Right", "Right"});
  window.expect("position", "step 2");
  window.click("toolbar", "Step");
  window.expect("position", "step 3");
  window.click("toolbar", "Back");
  window.press({"Left"});
  window.expect("position", "step 1");
}
