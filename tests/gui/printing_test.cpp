// Animations, printed lessons and sheets, and a lesson's images.
#include <doctest/doctest.h>
#include <gif_lib.h>
#include <stb_image.h>

#include <fstream>
#include <sstream>

#include "gui/driver.h"

using namespace gui;

namespace {

namespace fs = std::filesystem;

std::string whole_file(const fs::path& file) {
  return (std::ostringstream() << std::ifstream(file, std::ios::binary).rdbuf()).str();
}

int count_in(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

struct Animation {
  explicit Animation(const fs::path& file)
      : gif(DGifOpenFileName(file.c_str(), nullptr),
            [](GifFileType* open) { DGifCloseFile(open, nullptr); }) {
    REQUIRE(gif);
    REQUIRE(DGifSlurp(gif.get()) == GIF_OK);
  }

  [[nodiscard]] GraphicsControlBlock control(int frame) const {
    GraphicsControlBlock block{};
    DGifSavedExtensionToGCB(gif.get(), frame, &block);
    return block;
  }

  // What a viewer shows once it has drawn every frame.
  [[nodiscard]] std::vector<GifColorType> last_picture() const {
    std::vector<GifColorType> picture(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
    for (int frame = 0; frame < gif->ImageCount; ++frame) {
      const SavedImage& image = gif->SavedImages[frame];
      const GifImageDesc& box = image.ImageDesc;
      const int clear = control(frame).TransparentColor;
      for (int at = 0; at < box.Width * box.Height; ++at) {
        if (image.RasterBits[at] == clear) continue;
        picture[(box.Top + at / box.Width) * gif->SWidth + box.Left + at % box.Width] =
            box.ColorMap->Colors[image.RasterBits[at]];
      }
    }
    return picture;
  }

  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif;
};

fs::path lesson_with_an_image(const Desktop& desktop) {
  const fs::path folder = desktop.folder / "第一 课";
  const fs::path source = LOOPSCOPE_SOURCE_DIR;
  fs::create_directory(folder);
  fs::copy(source / "lessons/01-first-timer/program.c", folder);
  fs::copy(source / "tests/visualizer/course/samples/magenta.png", folder);
  std::ofstream(folder / "lesson.md") << R"(---
format: 1
title: <b>定时器</b>
panels: [heap]
---
## <script>
at: loop starts

![A "pink" box](magenta.png) ![A lost one](https://example.invalid/a.png)
<i>Plain</i> [web](https://example.invalid/"x) [heap](glossary:min-heap)

### Predict
kind: event
fact: next callback

Who is called?

- [x] ring
  RIGHT-REASON
- [ ] anything else
  WRONG-REASON

## Afterwards
at: wait begins

Press **Next callback**.
)";
  return folder;
}

}  // namespace

TEST_CASE("an animation's frames add up to the picture of its last step") {
  Desktop desktop;
  const fs::path gif = desktop.folder / "a.gif";
  const fs::path png = desktop.folder / "a.png";
  const Words same{"export", "1", "--panel", "sentence", "--size", "900x90", "-o"};
  const auto run = [&](const Words& more) {
    Words words = same;
    words.insert(words.end(), more.begin(), more.end());
    return desktop.loopscope(words);
  };
  REQUIRE(run({gif, "--steps", "5-7"}) == 0);
  REQUIRE(run({png, "--step", "7"}) == 0);
  const Animation slow(gif);
  REQUIRE(slow.gif->ImageCount == 3);
  CHECK(slow.gif->SavedImages[1].ImageDesc.Height < 90);
  CHECK(slow.control(0).DelayTime > 200);

  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> exact(
      stbi_load(png.c_str(), &width, &height, nullptr, 3), stbi_image_free);
  int worst = 0;
  const stbi_uc* pixel = exact.get();
  for (const GifColorType shown : slow.last_picture()) {
    for (const int channel : {shown.Red, shown.Green, shown.Blue})
      worst = std::max(worst, std::abs(channel - *pixel++));
  }
  CHECK(worst <= 8);

  REQUIRE(run({gif, "--steps", "5-7", "--pace", "400"}) == 0);
  CHECK(Animation(gif).control(0).DelayTime == slow.control(0).DelayTime / 2);
  std::fstream(gif, std::ios::in | std::ios::out).seekp(200) << "edited";
  CHECK(run({gif, "--steps", "5-7"}) == 1);
}

TEST_CASE("a printed lesson keeps text as text, and has its answers only if they are asked for") {
  Desktop desktop;
  const fs::path lesson = lesson_with_an_image(desktop);
  const fs::path file = desktop.folder / "a.html";
  REQUIRE(desktop.loopscope({"export", lesson, "-o", file}) == 0);
  const std::string handout = whole_file(file);
  for (const char* part : {"<h1>&lt;b&gt;定时器", "&lt;script&gt;</h2>", "&lt;i&gt;Plain",
                           "alt=\"A &quot;pink&quot; box\"", "Image: A lost one",
                           "href=\"https://example.invalid/&quot;x\"", "class=\"new-sheet",
                           "<td>Next callback</td>"}) {
    CHECK_MESSAGE(count_in(handout, part) == 1, std::string(part));
  }
  for (const char* part : {"<script", "REASON", "anything else", "glossary:", "src=\"http"})
    CHECK_MESSAGE(count_in(handout, part) == 0, std::string(part));

  REQUIRE(desktop.loopscope({"export", lesson, "--answers", "-o", file}) == 0);
  const std::string answers = whole_file(file);
  CHECK(count_in(answers, "REASON") == 2);
  CHECK(count_in(answers, "<img") == count_in(handout, "<img") + 1);
  std::ofstream(file) << "<p>My note</p>" << answers;
  CHECK(desktop.loopscope({"export", lesson, "-o", file}) == 1);
}

TEST_CASE("a printed sheet's key has a picture for each problem, and the sheet has none") {
  Desktop desktop;
  const Words command{
      "sheet", "--seed", "271828", "--count", "2", "-o", desktop.folder / "a*b*.html"};
  CHECK(desktop.loopscope(command, {"DISPLAY", "WAYLAND_DISPLAY"}) == 1);
  REQUIRE(desktop.loopscope(command) == 0);
  const std::string sheet = whole_file(desktop.folder / "a*b*.html");
  const std::string key = whole_file(desktop.folder / "a*b*-key.html");
  CHECK(count_in(sheet, "<h2>") == 2);
  CHECK(count_in(sheet, "<img") + count_in(sheet, "271828") == 0);
  CHECK(count_in(key, "<img") == 2);
  CHECK(count_in(key, "loopscope open 'a*b*-traces/2.trace'") == 1);
}

TEST_CASE("a lesson's image can be enlarged, and one that cannot be shown is described") {
  Desktop desktop;
  Window window(desktop, {"open", lesson_with_an_image(desktop)});
  window.expect("lesson", "Image: A lost one");
  CHECK_FALSE(window.shows("lesson", "pink"));
  window.click("lesson", "Click to enlarge");
  window.expect("lesson", "A \"pink\" box");
  window.press({"Escape"});
  CHECK_FALSE(window.shows("lesson", "pink"));
}

TEST_CASE("the picture of a lesson without libevent has no warning that it lacks a loop") {
  Desktop desktop;
  const fs::path lesson = desktop.folder / "plain";
  fs::create_directory(lesson);
  std::ofstream(lesson / "program.c") << "int main(void) {}\n";
  std::ofstream(lesson / "lesson.md")
      << "---\nformat: 1\ntitle: Plain\nabout: No loop.\nminutes: 1\nengine: none\n---\n\n"
         "## One\nat: end\n\nIt ends.\n";
  const auto has_warning = [&](const fs::path& run) {
    const fs::path png = desktop.folder / "last.png";
    REQUIRE(desktop.loopscope({"export", run, "--step", "last", "-o", png}) == 0);
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load(png.c_str(), &width, &height, nullptr, 3), stbi_image_free);
    const std::string_view bytes(reinterpret_cast<const char*>(pixels.get()),
                                 std::size_t{3} * width * height);
    return bytes.find("\xfd\xe4\xe6\xfd\xe4\xe6\xfd\xe4\xe6") !=
           std::string_view::npos;  // its pink
  };
  CHECK_FALSE(has_warning(lesson));
  // A bare trace does not say that none was meant.
  REQUIRE(desktop.loopscope({"record", lesson, "-o", desktop.folder / "plain.trace"}) == 0);
  CHECK(has_warning(desktop.folder / "plain.trace"));
}
