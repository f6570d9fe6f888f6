#include "course/check/check.h"
#include "course/format/lesson_images.h"
#include "course/text/image_file.h"
#include "course/text/photo_orientation.h"
#include "fixtures.h"

using namespace loopscope;

namespace {

struct Illustrated : Folder {
  void bring(const std::string& sample, const std::string& name) const {
    write(name, read_text(samples / sample));
  }

  // The prose begins on line 6.
  [[nodiscard]] std::string problems(const std::string& prose) const {
    std::string all;
    const auto record = [](const Lesson&) { return short_run(); };
    for (const auto& problem : check_lesson(load(with_settings("## A\n" + prose)), record, path))
      all += problem.substr(problem.find("lesson.md")) + "\n";
    return all;
  }
};

}  // namespace

TEST_CASE("an image is a paragraph of its own, whose text is its description") {
  const Prose prose =
      lesson_of("## A\nBefore ![a *red* box](a.png) after.\n\n![](b.png)\n").pages[0].prose;
  CHECK(plain_text(prose) == "Before \na red box\nafter.\nb.png");
  REQUIRE(prose.size() == 4);
  CHECK(prose[1].image->address == "a.png");
  CHECK(prose[3].image->line == 8);
}

TEST_CASE("an image in a table comes after it, and leaves its description in the cell") {
  const Prose prose = lesson_of("## A\n| a |\n|---|\n| ![box](a.png) |\n| b |\n").pages[0].prose;
  CHECK(plain_text(prose) == "a\nbox\nb\nbox");
  CHECK(prose.back().image.has_value());
}

TEST_CASE_FIXTURE(Illustrated, "an image counts as a file that the lesson uses") {
  bring("magenta.png", "图 1.png");
  bring("magenta.jpg", "more/b.jpg");
  CHECK(problems("![a](图%201.png) ![b](<图 1.png>) ![c](./more/b.jpg)\n").empty());
  CHECK(problems("![c](more/b.jpg)\n") == Contains("does not use \"图 1.png\""));
}

TEST_CASE_FIXTURE(Illustrated, "check gives the line of each image that cannot be shown") {
  bring("too-wide.png", "wide.png");
  write("cut.png", read_text(samples / "magenta.png").substr(0, 60));
  write("text.png", "<svg/>");
  write("huge.png", std::string((4 << 20) + 1, 'x'));
  const std::string all = problems(
      "![](gone.png)\n![](wide.png)\n![](cut.png)\n![](text.png)\n![](huge.png)\n![](../a.png)\n"
      "![](/a.png)\n![](https://example.invalid/a.png)\n");
  CHECK(all == Contains("6: the image \"gone.png\" is missing"));
  CHECK(all == Contains("7: the image \"wide.png\" is 4097x1"));
  CHECK(all == Contains("8: the image \"cut.png\" cannot be decoded"));
  CHECK(all == Contains("9: the image \"text.png\" is not a PNG or a JPEG"));
  CHECK(all == Contains("10: the image \"huge.png\" is over 4 MiB"));
  CHECK(all == Contains("11: the image \"../a.png\" is outside"));
  CHECK(all == Contains("12: the image \"/a.png\" is outside"));
  CHECK(all == Contains("13: the image \"https://example.invalid/a.png\" is not a file"));
}

TEST_CASE_FIXTURE(Illustrated, "a link does not bring in an image from outside the folder") {
  std::filesystem::create_symlink(samples / "magenta.png", path / "a.png");
  CHECK(images_of(load(with_settings("## A\n![a](a.png)\n"))).at(0).file.empty());
}

TEST_CASE_FIXTURE(Illustrated,
                  "an image's name may have spaces and brackets, but code stays code") {
  bring("magenta.png", "white board (1).PNG");
  CHECK(problems("![a](white board (1).PNG)\n").empty());
  CHECK(plain_text(lesson_of("## A\n`![a](b c.png)`\n").pages[0].prose) == "![a](b c.png)");
}

TEST_CASE_FIXTURE(Illustrated, "check suggests the image that was probably meant") {
  bring("magenta.jpg", "more/IMG.JPG");
  for (const std::string name : {"more/img.jpg", "IMG.JPG", "more\\IMG.JPG"})
    CHECK(problems("![a](" + name + ")\n") == Contains("Did you mean \"more/IMG.JPG\"?"));
}

TEST_CASE("a photo is turned as its Exif says, in either byte order") {
  using namespace std::string_literals;
  const auto letters = [](const std::string& jpeg) {
    const Bitmap turned = upright({3, 2, "aaabbbcccdddeeefff"}, jpeg);
    std::string all = std::to_string(turned.width);
    for (std::size_t at = 0; at < turned.pixels.size(); at += 3) all += turned.pixels[at];
    return all;
  };
  char way = 0;
  for (const char* expected :
       {"3abcdef", "3cbafed", "3fedcba", "3defabc", "2adbecf", "2daebfc", "2fcebda", "2cfbead"}) {
    ++way;
    CHECK(letters("..Exif\0\0II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0"s + way + '\0') == expected);
    CHECK(letters("..Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0"s + way) == expected);
  }
  CHECK(letters("..Exif\0\0II*\0\377\377"s) == "3abcdef");
}

TEST_CASE("what is transparent in an image is white") {
  CHECK(read_image(samples / "transparent.png").bitmap.pixels == std::string(6, '\xff'));
}
