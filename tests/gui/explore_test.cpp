#include <doctest/doctest.h>

#include <fstream>

#include "gui/driver.h"

using namespace gui;

namespace {

std::string write_program(const Desktop& desktop) {
  const std::filesystem::path file = desktop.folder / "我的 program.c";
  std::ofstream(file) << R"(#include <event.h>
#include <signal.h>
#include <stdio.h>
static struct event timer, interrupt;
static void tick(int fd, short what, void *arg) { puts("ticked"); event_del(&interrupt); }
static void caught(int fd, short what, void *arg) { puts("interrupted"); }
int main(void) {
  struct timeval second = {1, 0};
  event_init();
  evtimer_set(&timer, tick, NULL);
  event_add(&timer, &second);
  signal_set(&interrupt, SIGINT, caught, NULL);
  event_add(&interrupt, NULL);
  event_dispatch();
})";
  return file;
}

}  // namespace

TEST_CASE("a moment is found by its words, explained, and followed back to its line") {
  Desktop desktop;
  Window window(desktop, {"run", write_program(desktop), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.click("source", "11");
  window.expect("stack", "event_add");
  window.press({"ctrl+f"});
  window.type("CALLBACK OF TICK");
  window.press({"Return"});
  window.expect("sentence", "The callback of tick is called");

  window.click("ask", "Why did this run?");
  window.expect("why", "Why did tick run?");
  window.click("why", "Added");
  window.expect("position", "t = 0");
  window.expect("why", "Why did tick run?");
  window.press({"shift+n"});
  window.expect("search", "There is no earlier step");

  window.click("tabs", "Find");
  window.click("find", "tick");
  CHECK(!window.shows("flags", "tick"));
  window.click("hidden", "1 hidden");
  window.click("hidden", "Show tick");
  window.expect("flags", "tick");
}

TEST_CASE("a program that has ended is given a signal in its past") {
  Desktop desktop;
  Window window(desktop, {"run", write_program(desktop), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.press_until("c", "sentence", "exits");
  window.expect("output", "ticked");
  window.press({"shift+c", "shift+i"});
  window.click("outside", "Act from outside");
  window.expect("outside", "What if?");
  window.click("outside", "SIGINT");
  window.expect("outside", "1 on the next step");
  window.press_until("c", "output", "interrupted");
}

TEST_CASE("a program is opened from the home screen, and is a recent file the next time") {
  Desktop desktop;
  const std::filesystem::path link = desktop.folder / "plain.c";
  std::filesystem::create_symlink(write_program(desktop), link);
  {
    Window window(desktop, {});
    window.click("toolbar", "Open a program");
    const Text go = window.find("files", "Go");
    window.click_at(go.x - 60, go.y + 8);
    window.press({"End"});
    window.type("/" + std::filesystem::relative(desktop.folder).string());
    window.press({"Return"});
    window.expect("files", "我的 program");
    window.click("files", "plain.c");
    window.expect("position", "step 0");
    window.close();
  }
  Window window(desktop, {});
  window.click("toolbar", "Open a program");
  window.click("recent", "plain.c");
  window.expect("position", "step 0");
}

TEST_CASE("the playground's buttons write a program, whose loop can be turned") {
  Desktop desktop;
  Window window(desktop, {"playground"});
  window.expect("source", "send_delay");
  window.click("playground", "Turn the loop");
  window.expect("loop", "Iteration 1");
  window.click("playground", "Turn the loop");
  window.expect("output", "send");

  // An example takes the place of the student's own program, which is put aside.
  window.click("playground", "Build");
  window.click("playground", "+ Signal");
  window.click("playground", "Examples");
  window.click("playground", "Three timers");
  window.expect("source", "toast_delay");
  window.click("playground", "Examples");
  window.click("playground", "send, receive, signal");
  window.expect("source", "signal_ev");
}
