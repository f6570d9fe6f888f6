#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("a lesson shows only the panels that it lists") {
  Desktop desktop;
  Window window(desktop, {"open", "02-blocking"});
  window.expect("source", "static void serve");
  CHECK(window.text("connections").empty());
  window.press({"Page_Down"});
  window.expect("connections", "Kernel");
  CHECK(window.text("loop").empty());
  CHECK(window.text("heap").empty());
}

TEST_CASE("the timeline hides what comes next while a question is open") {
  Desktop desktop;
  Window window(desktop, {"open", "02-blocking"});
  window.press_until("Page_Down", "lesson", "PREDICT");
  window.expect("timeline", "hidden for a question");
}
