#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("a run starts paused, and keys and buttons move through it both ways") {
  Desktop desktop;
  Window window(desktop, {"run", program("mixed.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.expect("toolbar", "classic 1.4");
  window.press({"f", "Right", "Right"});
  window.expect("position", "step 2");
  window.click("toolbar", "Step");
  window.expect("position", "step 3");
  window.click("toolbar", "Back");
  window.press({"Left"});
  window.expect("position", "step 1");
}

TEST_CASE("over and out pass deeper calls, and the next callback and iteration can be jumped to") {
  Desktop desktop;
  Window window(desktop, {"run", program("mixed.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.press({"f"});
  window.choose_from_more("Next iteration");
  window.expect("loop", "Iteration 1");
  window.press({"Right"});
  window.expect("stack", "event_base_loop › stop_requested");
  window.choose_from_more("Out");
  CHECK_FALSE(window.shows("stack", "stop_requested"));

  window.click("toolbar", "Next callback");
  window.expect("position", "t = 100 ms");
  window.expect("queues", "Running tick");
  window.expect("source", "puts");
  CHECK_FALSE(window.shows("output", "tick"));
  window.choose_from_more("Over");
  window.expect("sentence", "returns");
  window.expect("output", "tick");

  window.press({"shift+i"});
  window.expect("sentence", "Iteration 1 begins");
  CHECK_FALSE(window.shows("output", "tick"));
  window.choose_from_more("Restart");
  window.expect("position", "step 0");
}

TEST_CASE(
    "an event travels from the heap to its queue, and selecting it shows its links and fields") {
  Desktop desktop;
  desktop.animated = true;
  Window window(desktop, {"run", program("mixed.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.press({"i"});
  window.expect("heap", "flush");
  CHECK(window.find_first("heap", "100 ms").y < window.find_first("heap", "300 ms").y);
  CHECK(window.find_first("heap", "300 ms").y < window.find_first("heap", "5 s").y);
  window.click("descriptors", "Show");
  window.click("descriptors", "on_input");
  window.expect("fields", "0x82 INIT|INSERTED");
  window.expect("fields", "not in the heap");
  window.press({"b"});
  window.expect("fields", "event_count 6");

  window.press({"Escape", "c"});
  window.expect("queues", "Running tick");
  window.press({"c"});
  window.expect("queues", "Running retry");
  window.expect("queues", "flush");
  window.expect("flags", "0x80 0x81 0x80 0x88 0x80");
  CHECK_FALSE(window.shows("heap", "flush"));
}

TEST_CASE("at the usual detail, the first callback is a few presses from the start") {
  Desktop desktop;
  Window window(desktop, {"run", program("crash.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  int presses = 0;
  for (; presses < 20 && !window.shows("queues", "Running boom"); ++presses)
    window.press({"Right"});
  CHECK(presses <= 10);

  SUBCASE("and a crash keeps every step, and says how it ended") {
    window.press_until("Right", "sentence", "SIGSEGV");
    window.press({"shift+c"});
    window.expect("sentence", "boom");
  }
}

TEST_CASE("playing runs to the end, and the timeline goes back") {
  Desktop desktop;
  REQUIRE(desktop.loopscope({"record", "1", "-o", desktop.folder / "first timer.trace"}) == 0);
  Window window(desktop, {"open", desktop.folder / "first timer.trace", "--step", "3"});
  window.expect("position", "step 3 /");
  window.press({"bracketright", "bracketright", "bracketright", "bracketright", "space"});
  window.expect("sentence", "exits with status 0");
  window.expect("output", "ring!");
  const Text lane = window.find("timeline", "ring");
  window.drag(1200, lane.y, 10, lane.y);
  window.expect("position", "step 0 /");
}

TEST_CASE("a huge heap shows its top, and how much more there is") {
  Desktop desktop;
  REQUIRE(desktop.loopscope({"record", program("crowd.c"), "--clock", "virtual", "-o",
                             desktop.folder / "crowd"}) == 0);
  Window window(desktop, {"open", desktop.folder / "crowd"});
  window.press({"i"});
  window.expect("heap", "+ 9,982 more");
  CHECK(window.shows("heap", "[17]"));
  CHECK_FALSE(window.shows("heap", "[18]"));
}
