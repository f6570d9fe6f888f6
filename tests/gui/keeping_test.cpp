// No key, and no way of leaving, loses what the user has made.
#include <doctest/doctest.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "gui/driver.h"

using namespace gui;

namespace {

std::string recorded_run(Desktop& desktop) {
  const std::string trace = desktop.folder / "timer.trace";
  desktop.loopscope({"record", "1", "-o", trace});
  return trace;
}

// The window finds all these keys waiting, as on a busy machine.
void press_at_once(Desktop& desktop, Window& window, Words keys) {
  keys.insert(keys.begin(), {"xdotool", "key"});
  kill(window.pid(), SIGSTOP);
  Process(keys, desktop.environment()).wait();
  kill(window.pid(), SIGCONT);
}

}  // namespace

TEST_CASE("a note typed at once is whole, and outlasts leaving, quitting and a kill") {
  Desktop desktop;
  const Words run{"run", program("mixed.c"), "--clock", "virtual"};
  {
    Window window(desktop, run);
    window.expect("position", "step 0");
    press_at_once(desktop, window,
                  {"m", "l", "o", "o", "p", "x", "x", "BackSpace", "BackSpace", "Return"});
    window.expect("note", "loop");
    CHECK(window.text("note") == "loop");
    window.press({"l"});
    window.expect("lessons", "Start");
    CHECK(window.close() == 0);
  }
  {
    Window window(desktop, run);
    window.expect("note", "loop");
    press_at_once(desktop, window, {"m", "End", "s", "Escape"});
    window.expect("note", "loops");
    kill(window.pid(), SIGKILL);
  }
  Window window(desktop, run);
  window.expect("note", "loops");
}

TEST_CASE("saving and quitting work inside a field, and a failed save is still not saved") {
  Desktop desktop;
  const std::string trace = recorded_run(desktop);
  {
    Window window(desktop, {"open", trace});
    window.press({"m", "h", "i"});
    const Text save = window.find("bookmarks", "Save (Ctrl S)");
    window.click_at(save.x - 60, save.y + 8);
    window.press({"ctrl+a"});
    window.type(trace + "/no room");
    window.press({"ctrl+s"});
    window.expect("notice", "cannot write");
    window.expect("bookmarks", "(not saved)");
    window.press({"ctrl+a"});
    window.type(trace);
    window.press({"ctrl+s"});
    window.expect("notice", "timer-2.trace");
    CHECK(!window.shows("bookmarks", "(not saved)"));
    CHECK(window.close() == 0);
  }
  Window window(desktop, {"open", trace});
  window.expect("note", "hi");
}

TEST_CASE("the playground is as it was left, and quitting waits if it cannot be kept") {
  Desktop desktop;
  std::ofstream(desktop.folder / "state") << "a file in the folder's place";
  {
    Window window(desktop, {"playground"});
    window.click("playground", "Build");
    window.click("playground", "+ Timer");
    window.expect("source", "timer_delay");
    window.press({"ctrl+q"});
    window.expect("notice", "quit again");
    std::filesystem::remove(desktop.folder / "state");
    CHECK(window.close() == 0);
  }
  Window window(desktop, {"playground"});
  window.expect("source", "timer_delay");
}

TEST_CASE("a key that was held while the window was busy stops when it is let go") {
  Desktop desktop;
  Window window(desktop, {"open", recorded_run(desktop)});
  window.expect("position", "step 0");
  window.press({"f"});
  kill(window.pid(), SIGSTOP);
  window.hold("Right");
  std::this_thread::sleep_for(std::chrono::milliseconds(1200));  // the display repeats it meanwhile
  window.let_go("Right");
  kill(window.pid(), SIGCONT);
  window.press({"m"});
  window.expect("bookmarks", "The note on step");
  CHECK(window.find("bookmarks", "The note on step").text == "The note on step 1");
}

TEST_CASE("a picture replaces one that was exported, by this release or the first, and no other") {
  namespace fs = std::filesystem;
  Desktop desktop;
  const fs::path samples = LOOPSCOPE_SOURCE_DIR "/tests/gui/samples";
  const fs::path file = desktop.folder / "heap.png";
  const Words command{"export", recorded_run(desktop), "--size", "16x16", "-o", file};
  fs::copy(samples / "unmarked-export.png", file);
  CHECK(desktop.loopscope(command) == 0);
  CHECK(desktop.loopscope(command) == 0);
  fs::copy(samples / "edited-export.png", file, fs::copy_options::overwrite_existing);
  CHECK(desktop.loopscope(command) == 1);
  CHECK(file_size(file) == file_size(samples / "edited-export.png"));
}

TEST_CASE("under Wayland, the window goes to the X server if there is one") {
  Desktop desktop;
  CHECK(desktop.loopscope({"export", "1", "--size", "16x16", "-o", desktop.folder / "a.png"},
                          {"XDG_SESSION_TYPE=wayland", "WAYLAND_DISPLAY=absent"}) == 0);
}
