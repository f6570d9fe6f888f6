#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("a lesson shows only the panels that it lists") {
  Desktop desktop;
  Window window(desktop, {"open", "02-blocking"});
  window.expect("output", "Program output");
  CHECK(window.text("loop").empty());
  CHECK(window.text("timeline").empty());
}
