#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "gui/driver.h"

using namespace gui;

namespace {

void replace_in(const std::filesystem::path& file, const std::string& from, const std::string& to) {
  std::string text = (std::stringstream() << std::ifstream(file).rdbuf()).str();
  std::ofstream(file) << text.replace(text.find(from), from.size(), to);
}

std::filesystem::path new_lesson(Desktop& desktop) {
  const std::filesystem::path folder = desktop.folder / "我的 lessons/01-mine";
  REQUIRE(desktop.loopscope({"new", folder}) == 0);
  return folder;
}

}  // namespace

TEST_CASE("a lecture hides the instructor's own answer from the room, and leaves it as it was") {
  Desktop desktop("1280x720");
  Window window(desktop, {"open", new_lesson(desktop)});
  window.expect("position", "step");
  window.press({"Page_Down"});
  window.click("lesson", "quick");
  window.click("lesson", "Run and find out");
  window.expect("lesson", "Right:");

  window.press({"F5"});
  window.expect("title", "The loop takes over");
  window.expect("lesson", "PREDICT");
  CHECK(!window.shows("lesson", "earlier one"));
  CHECK(window.find("lesson", "Which callback").height >= 26);
  window.expect("position", "ms");
  const float title = window.find("title", "The loop").height;
  window.press({"ctrl+equal"});
  CHECK(window.find("lesson", "PREDICT").height > title * 17 / 30 + 1);
  window.press({"Page_Down"});
  window.expect("lesson", "earlier one");
  window.press({"Page_Up", "Escape"});
  window.expect("lesson", "Right:");
}

TEST_CASE("a bookmark's note is saved beside an existing file, and the copy opens on it") {
  Desktop desktop;
  const std::string taken = desktop.folder / "mixed.trace";
  std::ofstream(taken) << "mine";
  {
    Window window(desktop, {"run", program("mixed.c"), "--clock", "virtual"});
    window.expect("position", "step 0");
    window.press({"c", "m"});
    window.type("Look here");
    window.press({"Return"});
    window.expect("note", "Look here");
    window.click("bookmarks", "Bookmarks");
    const Text save = window.find("bookmarks", "Save (Ctrl S)");
    window.click_at(save.x - 60, save.y + 8);
    window.press({"Home"});
    window.type(desktop.folder / "");
    window.press({"Return"});
    window.expect("notice", "mixed-2.trace");
  }
  CHECK(std::filesystem::file_size(taken) == 4);
  Window window(desktop, {"open", desktop.folder / "mixed-2.trace"});
  window.expect("note", "Look here");
  window.press({"Home", "p", "Page_Down"});
  window.expect("title", "Look here");
}

TEST_CASE("an open lesson follows its files, and a mistake leaves the last good version") {
  Desktop desktop;
  const std::filesystem::path folder = new_lesson(desktop);
  Window window(desktop, {"open", folder.parent_path()});
  replace_in(folder / "lesson.md", "My lesson", "定时器");
  window.expect("lessons", "定时器");
  window.click("lessons", "Start");
  window.expect("position", "step");
  window.press({"Page_Down"});

  replace_in(folder / "lesson.md", "at: loop starts", "at: loop strats");
  window.expect("problem", "loop starts");
  window.expect("lesson", "The loop takes over");
  replace_in(folder / "lesson.md", "at: loop strats", "at: loop starts\nselect: quick");
  replace_in(folder / "lesson.md", "The loop takes over", "循环开始");
  window.expect("lesson", "循环开始");
  replace_in(folder / "program.c", "event_dispatch();", "puts(\"你好\"); event_dispatch();");
  window.expect("output", "你好");
  CHECK(window.text("problem").empty());
}

TEST_CASE("a range of steps is exported as frames numbered from 1") {
  Desktop desktop;
  REQUIRE(desktop.loopscope({"export", "1", "--steps", "5-7", "--panel", "heap", "-o",
                             desktop.folder / "heap.png"}) == 0);
  CHECK(exists(desktop.folder / "heap-0001.png"));
  CHECK(exists(desktop.folder / "heap-0003.png"));
  CHECK(!exists(desktop.folder / "heap-0004.png"));
}

TEST_CASE("in a lecture, the answer to a change comes with the changed program's run") {
  Desktop desktop;
  Window window(desktop, {"open", "02-blocking"});
  window.expect("position", "step");
  window.press({"F5"});
  window.press_until("Page_Down", "title", "Change it");
  window.expect("lesson", "+ if (( n = read");
  window.expect("lesson", "PREDICT");
  window.press({"Page_Down"});
  window.expect("position", "4 s");
  window.expect("sentence", "bob");
  CHECK_FALSE(window.shows("timeline", "waits 6 s"));
  window.press({"Page_Up"});
  window.expect("lesson", "PREDICT");
}
