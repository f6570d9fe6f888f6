#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "gui/driver.h"

using namespace gui;

TEST_CASE(
    "a student goes through the first lesson, changes its program, and finds their place again") {
  Desktop desktop;
  {
    Window window(desktop, {});
    window.click("lessons", "Start");
    window.expect("lesson", "1 of");
    window.press({"Return"});
    window.expect("lesson", "PREDICT");
    const std::string position = window.text("position");
    window.press({"Right", "c", "Page_Down"});
    CHECK(window.text("position") == position);

    window.click("lesson", "second");
    window.click("lesson", "Run and find out");
    window.expect("output", "timer added");
    window.expect("lesson", "Adding a timer is not sleeping");
    window.press({"Page_Down"});
    window.expect("heap", "ring");
    window.click("toolbar", "Back");
    window.expect("lesson", "3 of");
    window.press({"t"});
    CHECK(window.close() == 0);
  }

  Window window(desktop, {"open", "first-timer"});
  window.expect("lesson", "3 of");
  window.expect("heap", "ring");
  window.press_until("Page_Down", "lesson", "How long");
  window.click("lesson", "700");
  window.press_until("Page_Down", "lesson", "What does the loop do");
  window.click("lesson", "Returns");

  // The answer waits until the student's own change has run.
  window.press_until("Page_Down", "lesson", "called a second time");
  window.click("lesson", "At 2.3 s");
  window.click("lesson", "Run and find out");
  window.expect("toolbar", "Your own copy");
  window.expect("lesson", "Make the change in the editor");
  window.press({"Return"});
  window.type("puts(\"no\");");
  window.press({"ctrl+s"});
  window.expect("lesson", "unlike the page's change");
  window.press({"shift+Home"});
  window.type("evtimer_add(&timer, &one_second);");
  window.press({"ctrl+s"});
  window.expect("lesson", "In fact: At 2 s");
  window.expect("position", "t = 2");

  window.click("lesson", "Next");
  window.click("lesson", "Not at all");
  window.click("lesson", "Run and find out");
  window.click("lesson", "Type it for me");
  window.expect("lesson", "Right: Not at all");
  window.expect("lesson", "You predicted 3 of 5");
  window.press({"Escape"});
  window.press_until("Right", "output", "loop over");

  const auto copy = desktop.folder / "data/loopscope/01-first-timer/program.c";
  std::ostringstream source;
  source << std::ifstream(copy).rdbuf();
  std::string changed = source.str();
  changed.replace(changed.find("loop over"), 9, "all done");
  std::ofstream(copy) << changed;
  window.expect("output", "all done");

  window.click("lesson", "The lesson's run");
  window.expect("output", "loop over");
  window.click("lesson", "Edit my own copy");
  window.expect("output", "all done");
}

TEST_CASE("a path is kept, and a wrong prediction comes back until it is got right") {
  Desktop desktop;
  {
    Window window(desktop, {});
    window.click("lessons", "The idea in an hour");
    window.expect("lessons", "0 of 5 lessons finished");
    window.click("lessons", "Start");
    window.press_until("Page_Down", "lesson", "PREDICT");
    window.click("lesson", "second");
    window.click("lesson", "Run and find out");
    window.expect("lesson", "You said");
    CHECK(window.close() == 0);
  }
  Window window(desktop, {});
  window.expect("lessons", "Your path");
  window.click("lessons", "Review");
  window.expect("lesson", "PREDICT");
  CHECK_FALSE(window.shows("lesson", "You said"));
  window.click("lesson", "second");
  window.press({"Return"});
  window.expect("lesson", "It will come back");
  window.click("lesson", "Finish");
  window.click("lessons", "Review");
  window.click("lesson", "at once");
  window.press({"Return"});
  window.expect("lesson", "Right:");
  window.expect("output", "timer added");
  window.press({"Return"});
  window.expect("lessons", "Page 2 of");
  CHECK_FALSE(window.shows("lessons", "to try again"));
}
