#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("the source hides trace lines, stays in a chosen function, and links to libevent's") {
  Desktop desktop;
  Window window(desktop, {"open", "19", "--step", "0"});
  window.press({"f"});
  window.press_until("Right", "stack", "event_add_nolock_ ›");
  window.click("stack", "event_add_nolock_");
  window.point_away();
  window.expect("source", "check_before_add");
  window.press_until("Right", "stack", "event_add_nolock_ › set_timeout");
  window.expect("source", "4. Set the deadline");
  CHECK_FALSE(window.shows("source", "trace_if"));

  window.click("toolbar", "Detail");
  window.click("toolbar", "Show the lines that report steps");
  window.press({"Escape"});
  window.expect("source", "trace_if");
  window.click("source", "event.c:2597");
  window.expect("card", "github.com");
}

TEST_CASE("the source appears by itself when the program is slow to load") {
  Desktop desktop;
  Window window(desktop, {"run", program("slow_to_load.c")});
  window.expect("source", "int main");
  CHECK(window.shows("position", "step 0"));
}
