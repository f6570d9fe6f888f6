#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("findings appear as a live run reaches them, and lead back to their steps") {
  Desktop desktop;
  Window window(desktop, {"run", program("two_mistakes.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.press({"c"});
  window.expect("queues", "Running slow");
  CHECK(window.text("findings").empty());
  window.press({"Right"});
  window.expect("findings", "two_mistakes.c:5");
  window.expect("findings", "Fix:");

  window.press({"c", "i", "i"});
  window.expect("findings", "Finding 2 of 2");
  window.expect("findings", "timer-not-repeating");
  window.click("findings", "Next");
  window.click("findings", "Go to step");
  window.expect("sentence", "sleeps for 300 ms");
  window.choose_from_more("Restart");
  window.expect("position", "step 0");
  CHECK(window.text("findings").empty());
}

TEST_CASE("a lesson keeps its finding to itself until a page lists the panel") {
  Desktop desktop;
  Window window(desktop, {"open", "24"});
  window.expect("position", "step 0");
  window.press_until("c", "output", "bob arrives");
  CHECK(window.text("findings").empty());
}

TEST_CASE("a run that has ended gets its account, beside its findings") {
  Desktop desktop;
  Window window(desktop, {"run", program("two_mistakes.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  CHECK(window.text("account").empty());
  window.press_until("i", "findings", "This run");
  window.click("findings", "This run");
  window.expect("account", "The program exits with status 0.");
  window.expect("account", "Busiest: slow");
  window.click("account", "Findings");
  window.expect("findings", "Fix:");
}
