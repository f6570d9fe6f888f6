#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("the modern engine's panels appear when a run uses them, and a base can be pinned") {
  Desktop desktop("1920x1080");
  Window window(desktop, {"run", program("modern.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  CHECK(window.text("threads").empty());
  CHECK(window.text("common-timeouts").empty());

  window.press({"i"});
  window.expect("toolbar", "modern 2.1");
  window.expect("common-timeouts", "heap[0]");
  window.expect("common-timeouts", "5 tag 00 list 7a120");
  window.expect("descriptors", "nread 2");
  window.expect("threads", "holds the lock");

  window.press({"c"});
  window.expect("queues", "Running job");
  window.expect("threads", "in a callback");
  window.press({"c"});
  window.expect("flags", "finalizing");
  window.expect("signals", "10");

  window.click("position", "Base 2");
  window.click("position", "Pin base 1");
  window.press({"Right"});
  window.expect("heap", "elsewhere");
}

TEST_CASE("compare opens on the first callback that differs, and steps both engines together") {
  Desktop desktop;
  Window window(desktop, {"compare", program("engines_differ.c")});
  window.expect("verdict", "Callback 2 differs: 1.4 calls second");
  window.expect("classic", "Running second");
  window.expect("modern", "Running urgent");
  window.click("toolbar", "Next callback");
  window.expect("classic", "Running urgent");
  window.expect("modern", "Running second");
  window.press({"r", "c"});
  window.expect("classic", "Running first");
  window.expect("modern", "Running first");
  window.click("toolbar", "First difference");
  window.expect("modern", "Running urgent");
}
