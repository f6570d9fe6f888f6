#include <doctest/doctest.h>

#include <fstream>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("a blocking server is seen to wait for one client while another's bytes lie unread") {
  Desktop desktop;
  REQUIRE(desktop.loopscope({"record", "2", "-o", desktop.folder / "blocking"}) == 0);
  Window window(desktop, {"open", desktop.folder / "blocking"});
  window.expect("timeline", "waits 6 s for a reply");
  window.expect("timeline", "blocked in read on fd 4");
  window.press_until("Right", "sentence", "bob sends");
  window.expect("connections", "hello?\\n");
  window.expect("connections", "not accepted");
  window.expect("connections", "in read");
  CHECK_FALSE(window.shows("connections", "Hang up"));  // a saved run cannot be changed
  window.expect("loop", "No libevent loop");
  CHECK(window.text("queues").empty());
  CHECK(window.text("gaps").empty());

  const float before = window.find("timeline", "waits 6 s for a reply").x;
  window.click("timeline", "+");
  CHECK(window.find("timeline", "waits 6 s for a reply").x != before);
  window.click("timeline", "steps");
  CHECK_FALSE(window.shows("timeline", "5 s"));
}

TEST_CASE("a client's own buttons act on a live program, and again at a past step") {
  Desktop desktop("1920x1080");
  Window window(desktop, {"run", program("echo.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.press_until("Right", "loop", "asleep");
  window.click("connections", "Connect");
  window.expect("sentence", "guest1 connects");
  window.expect("connections", "not accepted");
  window.press_until("Right", "loop", "Iteration 2");
  window.press_until("Right", "loop", "asleep");
  window.click("connections", "Send");
  window.expect("connections", "hello\\n");
  window.press_until("Right", "connections", "= 6");
  CHECK_FALSE(window.shows("connections", "hello\\n"));

  window.press_until("Left", "sentence", "guest1 sends");
  window.press({"Left"});
  window.click("connections", "Hang up");
  window.expect("sentence", "guest1 hangs up");
  window.expect("connections", "end of file");
}

TEST_CASE("a page shows another lesson's clients beside its own") {
  Desktop desktop;
  const auto write_lesson = [&](const std::string& name, const std::string& sent,
                                const std::string& setting) {
    std::filesystem::create_directories(desktop.folder / name);
    std::filesystem::copy_file(program("echo.c"), desktop.folder / name / "program.c");
    std::ofstream(desktop.folder / name / "lesson.md")
        << "---\nformat: 1\ntitle: The " << name << "\npanels: [timeline]\nscript:\n"
        << "  - at 1 s: " << sent
        << " connects\n  - at 9 s: signal SIGKILL\n---\n\n## Both\nat: end\n"
        << setting << "\n\nLook.\n";
  };
  write_lesson("first", "alice", "");
  write_lesson("second", "bob", "beside: first");
  Window window(desktop, {"open", desktop.folder / "second"});
  window.expect("timeline", "bob");
  window.expect("timeline", "The first");
  window.expect("timeline", "alice");
}

TEST_CASE("a program that died in a callback is not said to be running it") {
  Desktop desktop;
  Window window(desktop, {"run", program("crash.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.press_until("c", "queues", "Running boom");
  window.press_until("Right", "queues", "Ended inside boom");
}

TEST_CASE("a call is drawn only on its own descriptor's row, if that has one") {
  Desktop desktop;
  Window window(desktop, {"open", "18-evmap"});
  window.expect("position", "step");
  window.press({"F5"});
  window.press_until("Page_Down", "title", "Called for nothing");
  window.expect("connections", "fd 7 · socket pair");
  const std::string text = window.text("connections");
  CHECK(text.find("recv(6") < text.find("fd 7 · socket pair"));
  CHECK(text.find("recv(6") == text.rfind("recv(6"));
}

TEST_CASE("a far end is not said to lack a reply that it has, nor to close what it never opened") {
  Desktop desktop;
  const std::filesystem::path trace = desktop.folder / "proxy";
  REQUIRE(desktop.loopscope({"record", "29", "-o", trace}) == 0);
  REQUIRE(desktop.loopscope({"steps", trace}) == 0);
  const std::string steps = desktop.log();
  const auto step_with = [&](const std::string& words) {
    REQUIRE(steps.find(words) != std::string::npos);
    return std::to_string(std::stoi(steps.substr(steps.rfind('\n', steps.find(words)))));
  };
  {
    Window window(desktop, {"open", trace, "--step", step_with("alice reads again")});
    window.expect("connections", "to read");
    CHECK_FALSE(window.shows("connections", "no reply"));
    CHECK_FALSE(window.shows("connections", "waits 3 s"));
  }
  Window window(desktop, {"open", trace, "--step", step_with("prints \"Connection refused")});
  window.expect("connections", "not connected");
}
