#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>
#include <fstream>

#include "gui/driver.h"

using namespace gui;
namespace fs = std::filesystem;

namespace {

std::vector<pid_t> descendants_of(pid_t parent) {
  std::vector<pid_t> all;
  std::ifstream children("/proc/" + std::to_string(parent) + "/task/" + std::to_string(parent) +
                         "/children");
  for (pid_t child = 0; children >> child;) {
    all.push_back(child);
    for (const pid_t further : descendants_of(child)) all.push_back(further);
  }
  return all;
}

bool is_running(pid_t pid) {
  std::string status;
  std::getline(std::ifstream("/proc/" + std::to_string(pid) + "/stat"), status);
  return !status.empty() && status.find(") Z ") == std::string::npos;
}

// As many editors do: into another file, which then takes the name.
void save(const fs::path& file, const std::string& message) {
  std::ofstream(file.string() + "~") << "#include <event.h>\n#include <stdio.h>\n"
                                        "static void ring(int fd, short what, void *arg) {\n"
                                     << "  puts(" << message << ");\n}\n"
                                     << "int main(void) {\n  event_init();\n"
                                        "  event_once(-1, EV_TIMEOUT, ring, NULL, NULL);\n"
                                        "  return event_dispatch() - 1;\n}\n";
  fs::rename(file.string() + "~", file);
}

}  // namespace

TEST_CASE("a sleeping loop says what it waits for, and a signal or a line changes what follows") {
  Desktop desktop;
  Window window(desktop, {"run", program("mixed.c"), "--clock", "virtual"});
  window.expect("position", "step 0");
  window.press({"i"});
  window.press_until("Right", "sentence", "Asleep for up to 100 ms, until tick is due");
  CHECK(window.shows("sentence", "SIGINT arrives"));

  window.click("signals", "Send");
  window.press_until("Right", "loop", "EINTR");
  window.expect("signals", "caught 1");
  window.press({"c"});
  window.expect("queues", "Running on_int");
  window.expect("position", "t = 0 ms");

  window.click("outside", "Act from outside");
  window.click("outside", "Type a line");
  window.type("100% c");
  window.press({"Return"});
  window.expect("outside", "1 on the next step");
  CHECK(window.shows("outside", "Send a signal"));
  window.press({"Escape"});
  CHECK_FALSE(window.shows("outside", "Send a signal"));
  window.press({"c"});
  window.press_until("Right", "output", "read 100% c");
  window.click("outside", "Act from outside");
  window.click("outside", "Close it");
  window.press({"Escape", "c"});
  window.press_until("Right", "output", "end of input");
}

TEST_CASE("closing the window leaves no process and no temporary file") {
  Desktop desktop;
  Window window(desktop, {"run", program("mixed.c")});
  window.expect("position", "step 0");
  const std::vector<pid_t> processes = descendants_of(window.pid());
  REQUIRE_FALSE(processes.empty());

  SUBCASE("when it is closed") {
    CHECK(window.close() == 0);
  }
  SUBCASE("when it is killed") {
    kill(window.pid(), SIGKILL);
  }
  CHECK(eventually([&] { return std::ranges::none_of(processes, is_running); }));
  CHECK(eventually([&] { return fs::is_empty(desktop.folder / "tmp"); }));
}

TEST_CASE(
    "saving reruns the program to the same place, and a compile error keeps the last good run") {
  Desktop desktop;
  const fs::path file = desktop.folder / "my program.c";
  save(file, "undeclared");
  Window window(desktop, {"run", file, "--clock", "virtual"});
  window.expect("message", "my program.c did not compile");
  window.expect("message", ":4:");

  save(file, "\"one\"");
  window.expect("position", "step 0");
  window.press({"c"});
  window.press_until("Right", "output", "one");
  save(file, "\"two\"");
  window.expect("output", "two");
  window.expect("sentence", "prints");

  save(file, "mistyped");
  window.expect("problem", "mistyped");
  CHECK(window.shows("sentence", "two"));
}

TEST_CASE("without a display, one message names the commands that need none") {
  Desktop desktop;
  CHECK(desktop.loopscope({}, {"DISPLAY", "WAYLAND_DISPLAY"}) == 1);
  const std::string message = desktop.log();
  CHECK(message.find("loopscope serve") != std::string::npos);
  CHECK(message.find("no display") != std::string::npos);
  CHECK(message.find("record, steps, state") != std::string::npos);
}

TEST_CASE("without a font, the message names the ones to install") {
  Desktop desktop;
  const std::string no_fonts = desktop.folder / "fonts.conf";
  std::ofstream(no_fonts) << "<fontconfig><cachedir>" << desktop.folder.string()
                          << "</cachedir></fontconfig>";
  CHECK(desktop.loopscope({}, {"FONTCONFIG_FILE=" + no_fonts}) == 1);
  CHECK(desktop.log().starts_with("loopscope: no font is installed; install fonts-inter"));
}
