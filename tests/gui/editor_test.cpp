#include <doctest/doctest.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "gui/driver.h"

using namespace gui;

namespace {

std::string bytes_of_file(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace

TEST_CASE("a program is edited, mended and run again in the window, and outlasts a crash") {
  Desktop desktop;
  const auto file = desktop.folder / "my 程序.c";
  const std::string start = "#include <event.h>\r\n#include <stdio.h>\r\nint main(void) {\r\n";
  std::ofstream(file) << start << "  event_init();\r\n}\r\n";
  {
    Window window(desktop, {"run", file});
    window.expect("position", "step 0");
    // L would leave the run, and C would move it.
    window.press({"e", "ctrl+f", "i", "n", "i", "t"});
    window.expect("editor", "1 of 1");
    window.press({"Escape", "End", "Return"});
    window.type("puts(\"lc\")");
    window.press({"ctrl+s"});
    window.expect("editor", "Line 5: expected");
    CHECK(window.shows("position", "step 0"));

    window.press({"semicolon", "shift+Home", "ctrl+c", "End", "Return", "ctrl+v", "ctrl+s"});
    CHECK(bytes_of_file(file) ==
          start + "  event_init();\r\n  puts(\"lc\");\r\n  puts(\"lc\");\r\n}\r\n");
    REQUIRE(eventually([&] { return window.text("problem").empty(); }));
    window.press({"Escape"});
    window.press_until("Right", "output", "lc");

    const Text word = window.find("edited text", "event_init");
    window.drag(word.x + 1, word.y + 5, word.x + word.width, word.y + 5);
    window.press({"x", "ctrl+z", "ctrl+y"});
    window.expect("edited text", "x ();");
    kill(window.pid(), SIGKILL);
  }

  Window window(desktop, {"run", file});
  window.expect("editor", "What you typed last time is back");
  window.expect("edited text", "x ();");
  std::ofstream(file) << start << "  event_init(); /* 外面 */\r\n}\r\n";
  window.click("editor", "Load the file");
  window.expect("edited text", "外面");
}

TEST_CASE("a lab opens on the student's own file") {
  Desktop desktop;
  const auto folder = std::filesystem::current_path();
  std::filesystem::current_path(desktop.folder);  // where the command writes the file
  Window window(desktop, {"exercise", "lab-timeouts"});
  std::filesystem::current_path(folder);
  window.expect("lesson", "goes wrong at step");
  window.expect("edited text", "TODO: write this function");
}
