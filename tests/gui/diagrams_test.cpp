#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("the class and sequence diagrams are drawn from the program and its run") {
  Desktop desktop;
  Window window(desktop, {"open", "26-pattern"});
  for (const char* name : {"EventHandler", "Demultiplexer", "Acceptor", "register_handler"})
    window.expect("classes", name);
  CHECK(window.find("classes", "EventHandler").y < window.find("classes", "Logger").y);

  window.press_until("Page_Down", "sequence", "handle_events");
  CHECK(window.find("sequence", "register_handler").y < window.find("sequence", "handle_events").y);
  CHECK(window.find("sequence", "Reactor").x < window.find("sequence", "kernel").x);
  CHECK_FALSE(window.shows("sequence", "Logger"));
  window.click("sequence", "register_handler");
  window.expect("sentence", "register_handler begins");
  CHECK_FALSE(window.shows("sequence", "handle_events"));
}

TEST_CASE("the plot grows with the run, and a recorded measurement says that it is one") {
  Desktop desktop;
  Window window(desktop, {"open", "32-c10k"});
  window.expect("plot", "1 of 28 measured");
  window.expect("plot", "µs a request");
  window.expect("lesson", "Recorded on another machine.");
  window.expect("lesson", "Measure this machine");
  CHECK_FALSE(window.shows("plot", "epoll"));
  window.press({"Page_Down"});
  window.expect("plot", "2 of 28 measured");
}
