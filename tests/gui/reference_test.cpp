#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("a name is looked up from a run, seen at a step, and the run is where it was left") {
  Desktop desktop;
  Window window(desktop, {"open", "1", "--step", "12"});
  window.expect("position", "step 12");
  window.press({"slash"});
  window.expect("results", "activequeues");
  window.type("timeout_next");
  window.expect("source", "reactor/classic/timeouts.cpp");
  window.press({"Return"});
  window.expect("sentence", "may sleep");
  window.click("toolbar", "Return");
  window.expect("article", "event.c");
  window.press({"Escape"});
  window.expect("position", "step 12");
}

TEST_CASE("seeing a misconception settled in a lesson's run does not begin that lesson") {
  Desktop desktop;
  Window window(desktop, {});
  window.click("toolbar", "Misconceptions");
  window.click("results", "The heap holds the time of adding");
  window.click("article", "See it happen");
  window.expect("sentence", "due");
  window.click("toolbar", "Return");
  window.click("toolbar", "Return");
  window.expect("lessons", "UP NEXT");
}

TEST_CASE("a term in a lesson opens as a card, with its Chinese name") {
  Desktop desktop;
  Window window(desktop, {"open", "8"});
  window.click("lesson", "min-heap");
  window.expect("card", "小根堆");
  window.press({"Escape"});
  CHECK_FALSE(window.shows("card", "小根堆"));
}

TEST_CASE("practice marks an answer, and shows the run at the step that decides it") {
  Desktop desktop;
  Window window(desktop, {});
  window.click("toolbar", "Practice");
  window.expect("question", "The timer heap");
  window.press({"a", "a", "Return"});
  window.expect("verdict", "Not quite");
  window.expect("toolbar", "0 of 1 right");
  window.click("buttons", "See why");
  window.expect("sentence", "slot");
  window.click("toolbar", "Return");
  window.click("buttons", "Next problem");
  window.expect("question", "The order of callbacks");
}

TEST_CASE("practice takes a typed list of numbers, and shows the read that was wrong") {
  Desktop desktop;
  Window window(desktop, {});
  window.click("toolbar", "Practice");
  window.click("toolbar", "Every kind");
  window.click("toolbar", "Reading a socket");
  window.expect("question", "What does each call of");
  window.type("99 eof");
  window.expect("answer", "= 99, 0");
  window.press({"Return"});
  window.expect("verdict", "Read 1 returns");
  window.click("buttons", "See why");
  window.expect("sentence", "gets");
}
