#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>

#include "gui/driver.h"

using namespace gui;

namespace {

// A scrolling area's last row is measured whole, so only text of one region is compared.
bool overlap(const Text& one, const Text& other) {
  const float across =
      std::min(one.x + one.width, other.x + other.width) - std::max(one.x, other.x);
  const float down =
      std::min(one.y + one.height, other.y + other.height) - std::max(one.y, other.y);
  return one.region == other.region && across > 2 && down > 3;
}

void check_legible(const Window& window, float width) {
  const std::vector<Text> texts = window.texts();
  for (auto text = texts.begin(); text != texts.end(); ++text) {
    INFO(text->region, ": ", text->text);
    CHECK(text->height >= 15);
    CHECK(text->x + text->width <= width);
    if (text->region == "source" || text->region == "flags") continue;  // these scroll
    CHECK_FALSE(text->shortened);
    CHECK(std::none_of(texts.begin(), text,
                       [&](const Text& other) { return overlap(*text, other); }));
  }
}

// Width and height are the first things in a PNG's header.
std::pair<int, int> png_size(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  in.seekg(16);
  const auto number = [&] {
    int value = 0;
    for (int byte = 0; byte < 4; ++byte) value = value * 256 + in.get();
    return value;
  };
  return {number(), number()};
}

}  // namespace

TEST_CASE("nothing overlaps, shrinks or is cut short, on half a screen or a large one") {
  for (const auto& [size, width] :
       {std::pair{"683x768", 683.0F}, {"1366x768", 1366.0F}, {"1920x1080", 1920.0F}}) {
    Desktop desktop(size);
    Window window(desktop, {"run", program("mixed.c"), "--clock", "virtual"});
    window.expect("position", "step 0");
    for (const char* key : {"i", "c", "c", "Left"}) {
      window.press({key});
      check_legible(window, width);
    }
  }
}

TEST_CASE("text zooms, splitters move, and each panel explains itself") {
  Desktop desktop;
  Window window(desktop, {"run", program("mixed.c")});
  window.expect("position", "step 0");
  window.click("unused", "Timer heap");
  const Text title = window.find("heap", "Timer heap");
  const Text tab = window.find("tabs", "mixed.c");
  window.drag(tab.x - 16, 300, tab.x + 44, 300);
  CHECK(window.find("tabs", "mixed.c").x == doctest::Approx(tab.x + 60).epsilon(0.01));
  window.press({"ctrl+equal", "ctrl+equal"});
  CHECK(window.find("heap", "Timer heap").height == doctest::Approx(title.height * 1.2));
  window.click("heap", "?");
  window.expect("heap", "No child is due before its parent");
}

TEST_CASE("export writes a picture of the size asked for, and explains what it cannot do") {
  Desktop desktop;
  const std::string file = desktop.folder / "a picture.PNG";
  CHECK(desktop.loopscope({"export", "1", "-o", file, "--step", "last", "--size", "2400x1300"}) ==
        0);
  CHECK(png_size(file) == std::pair{2400, 1300});
  CHECK(desktop.loopscope({"export", "heap", "-o", file, "--step", "90", "--panel", "Heap",
                           "--size", "400X300"}) == 0);
  CHECK(png_size(file) == std::pair{400, 300});

  CHECK(desktop.loopscope({"export", "1", "-o", file, "--panel", "stacks"}) == 1);
  CHECK(desktop.log().find("no panel \"stacks\"") != std::string::npos);
  CHECK(desktop.loopscope({"export", "1", "-o", file, "--size", "99999x10"}) == 1);
  CHECK(desktop.log().find("--size") != std::string::npos);
  CHECK(png_size(file) == std::pair{400, 300});
}
