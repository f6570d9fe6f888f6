#include <doctest/doctest.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "gui/driver.h"

using namespace gui;

namespace {

// A saved run, which can be opened at the first step of any kind.
class BufferRun {
 public:
  BufferRun(Desktop& desktop, const std::string& source) : trace_(desktop.folder / "run") {
    REQUIRE(desktop.loopscope({"record", source, "-o", trace_}) == 0);
    REQUIRE(desktop.loopscope({"steps", trace_, "--json"}) == 0);
    std::istringstream lines(desktop.log());
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with('{')) continue;
      const nlohmann::json step = nlohmann::json::parse(line);
      first_.try_emplace(step["kind"], step["step"]);
    }
  }

  [[nodiscard]] Words at(const std::string& kind) const {
    return {"open", trace_, "--step", std::to_string(first_.at(kind))};
  }

 private:
  std::string trace_;
  std::map<std::string, int> first_;
};

std::string framing_lesson(const Desktop& desktop) {
  const std::filesystem::path folder = desktop.folder / "framing";
  std::filesystem::create_directories(folder);
  std::filesystem::copy_file(program("framed.c"), folder / "program.c");
  std::ofstream(folder / "lesson.md") << R"(---
format: 1
title: Framing
engine: modern
script:
  - at 1 s: alice connects
  - at 1 s: bob connects
  - at 2 s: alice sends "hi"
  - at 3 s: alice sends "hello,world"
---

## Start
at: start

Look.
)";
  return folder;
}

std::string tour(const std::string& name) {
  return program("../../../lessons/reference/tours/" + name);
}

void check_nothing_cut(const Window& window) {
  for (const Text& text : window.texts()) {
    if (text.region == "connections" || text.region == "buffers")
      CHECK_MESSAGE(!text.shortened, text.text);
  }
}

}  // namespace

TEST_CASE("bytes wait below a low watermark, stop at a high one, and move on without a copy") {
  Desktop desktop;
  const BufferRun run(desktop, framing_lesson(desktop));
  Window window(desktop, run.at("low_mark_not_met"));
  for (const char* text : {"listener on_accept", "bufferevent on_read", "input: 2 bytes", "low 4",
                           "high 8", "needs 2 more", "timeout 5 s, due at 7 s"})
    window.expect("connections", text);
  window.expect("buffers", "#1: 2 used, 974 free");

  window.press_until("Right", "sentence", "The loop calls epoll_wait");
  const Text alices = window.find_first("connections", "ev_read");
  window.click_at(alices.x + 4, alices.y + 4);
  window.click("ask", "Why has this not run?");
  window.expect("why", "The input holds 2 bytes");  // the last of more links than fit

  window.press_until("Right", "sentence", "Reading is suspended");
  for (const char* text : {"suspended", "input: 8 bytes", "world"})
    window.expect("connections", text);
  window.press_until("Right", "connections", "deferred");
  window.press_until("Right", "sentence", "takes over 1 chain");
  window.expect("buffers", "#1 relinked, 0 bytes copied");
  window.expect("connections", "output: 8 bytes");
  window.expect("connections", "disabled");
  CHECK_FALSE(window.shows("connections", "input: 8 bytes"));
  check_nothing_cut(window);

  window.press({"p"});
  window.expect("presenter", "Esc");
  window.expect("connections", "output: 8 bytes");
}

TEST_CASE("1.4's one array is realigned, grown and swapped") {
  Desktop desktop;
  const BufferRun run(desktop, tour("classic-buffers"));
  Window window(desktop, run.at("array_realigned"));
  window.expect("buffers", "50 used, 206 free");
  window.press_until("Right", "buffers", "150 used, 874 free");
  window.press_until("Right", "buffers", "array swapped, 0 bytes copied");
  window.press_until("Right", "buffers", "30 drained, 120 used, 874 free");
  check_nothing_cut(window);
}

TEST_CASE("the ends of a pair are drawn with no kernel between them") {
  Desktop desktop;
  const BufferRun run(desktop, tour("modern-bufferevents"));
  Window window(desktop, run.at("pair_transfers"));
  window.expect("connections", "output: 10 bytes");
  window.expect("connections", "from bufferevent.output");
  CHECK_FALSE(window.shows("connections", "Kernel"));
  window.press_until("Right", "connections", "input: 4 bytes");
  window.expect("connections", "output: 6 bytes");
  check_nothing_cut(window);
}
