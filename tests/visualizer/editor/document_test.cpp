#include "ui/editor/document.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "desktop/files/edited_file.h"
#include "visualizer/course/fixtures.h"

using namespace loopscope;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

struct Edited : Folder {
  Edited() { write("a.c", "one\ntwo\n"); }

  // As a new run of loopscope would.
  [[nodiscard]] Document open(const std::string& name = "a.c") const {
    return {path / name, open_edited_file(path / name, path / "drafts")};
  }
  [[nodiscard]] std::string on_disk() const { return read_text(path / "a.c"); }

  [[nodiscard]] std::string with_second_line(const std::string& bytes,
                                             const std::string& line) const {
    write("a.c", bytes);
    Document document = open();
    const std::size_t place = document.buffer.line_start(1);
    document.buffer.replace({place, place}, line);
    CHECK(document.save());
    return on_disk();
  }
};

void type_in(Document& document, const std::string& text) {
  document.buffer.replace({0, 0}, text);
  document.poll();
}

// While it lasts, no file can grow past two bytes.
struct FullDisk {
  FullDisk() {
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{2, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &full);
  }
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
  }

  rlimit usual{};
  void (*handler)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

}  // namespace

TEST_CASE_FIXTURE(Edited, "a file keeps its line ends, its byte order mark and its encoding") {
  CHECK(with_second_line("a\r\nb", "x\n") == "a\r\nx\r\nb");
  CHECK(with_second_line("a\rb\r", "x\n") == "a\rx\rb\r");
  CHECK(with_second_line("a\nb\r\nc\r\nd\n\r\n", "x\n") == "a\nx\r\nb\r\nc\r\nd\n\r\n");
  CHECK(with_second_line("\357\273\277a\n", "定\n") == "\357\273\277a\n定\n");
  CHECK(with_second_line("\377\376a\0\r\0\n\0"s, "定\n") == "\377\376a\0\r\0\n\0\x9a\x5b\r\0\n\0"s);
  CHECK(with_second_line("\376\377\0a\0\n"s, "定") == "\376\377\0a\0\n\x5b\x9a"s);
  // 定时器 in GBK, 計時器 in Big5, and café in Windows-1252.
  CHECK(with_second_line("\xb6\xa8\xca\xb1\xc6\xf7\n", "定") ==
        "\xb6\xa8\xca\xb1\xc6\xf7\n\xb6\xa8");
  CHECK(with_second_line("\xad\x70\xae\xc9\xbe\xb9\n", "計") ==
        "\xad\x70\xae\xc9\xbe\xb9\n\xad\x70");
  CHECK(with_second_line("caf\xe9\n", "é") == "caf\xe9\n\xe9");
}

TEST_CASE_FIXTURE(Edited, "an encoding that is only likely is named, and can be changed") {
  write("a.c", "\xa4\xa4\xa4\xe5\n");
  Document document = open();
  CHECK(document.notice.text == Contains("is read as GBK"));
  document.read_as("Big5");
  CHECK(document.buffer.text() == "中文\n");
  CHECK_FALSE(document.modified());

  type_in(document, "\n时");
  CHECK_FALSE(document.save());
  CHECK(document.notice.text == Contains("Big5 has no \"时\", which is on line 2"));
  CHECK(on_disk() == "\xa4\xa4\xa4\xe5\n");
  document.save_as_utf8();
  CHECK(on_disk() == "\n时中文\n");
}

TEST_CASE_FIXTURE(Edited, "what is not text, or is too large, is refused") {
  for (const std::string& bytes : {"a\0b"s, "\377\376a"s, std::string(5000, 'a')}) {
    write("a.c", bytes);
    CHECK_THROWS_AS(static_cast<void>(open()), Error);
  }
}

TEST_CASE_FIXTURE(Edited, "saving keeps a link, and the file's permissions") {
  fs::permissions(path / "a.c", fs::perms{0640});
  fs::create_symlink("a.c", path / "link.c");
  Document document = open("link.c");
  type_in(document, "x");
  CHECK(document.save());
  CHECK(on_disk() == "xone\ntwo\n");
  CHECK(fs::is_symlink(path / "link.c"));
  CHECK(fs::status(path / "a.c").permissions() == fs::perms{0640});
}

TEST_CASE_FIXTURE(Edited, "each window's unsaved text comes back, until it is saved or undone") {
  {
    Document first = open();
    type_in(first, "first ");
    Document second = open();
    CHECK_FALSE(second.modified());
    type_in(second, "second ");
  }
  {
    Document first = open();
    Document second = open();
    CHECK(first.buffer.text() == "first one\ntwo\n");
    CHECK(second.buffer.text() == "second one\ntwo\n");
    CHECK(on_disk() == "one\ntwo\n");
    second.buffer.undo();
    second.poll();
    CHECK(first.save());
  }
  CHECK_FALSE(open().modified());
}

TEST_CASE_FIXTURE(Edited, "a draft of format 1 is recovered") {
  write(fmt::format("drafts/{:016x}-0.txt", text_fingerprint(fs::canonical(path / "a.c").native())),
        "loopscope draft 1\n/home/ann/a.c\nUTF-8\naf63dc4c8601ec8c\n定时器\n");
  write("a.c", "a");
  const Document document = open();
  CHECK(document.buffer.text() == "定时器\n");
  CHECK_FALSE(document.in_conflict());
}

TEST_CASE_FIXTURE(Edited, "a change on disk is followed, but never over typed text") {
  Document document = open();
  write("a.c", "theirs\n");
  document.read_again();
  CHECK(document.buffer.text() == "theirs\n");

  type_in(document, "mine ");
  write("a.c", "newer\n");
  CHECK_FALSE(document.save());
  CHECK(document.in_conflict());
  CHECK(on_disk() == "newer\n");
  SUBCASE("the typed text wins") {
    document.save_over_file();
    CHECK(on_disk() == "mine theirs\n");
    document.buffer.undo();
    CHECK(document.buffer.text() == "newer\n");
  }
  SUBCASE("the file wins") {
    document.take_file();
    CHECK(document.buffer.text() == "newer\n");
    document.buffer.undo();
    CHECK(document.buffer.text() == "mine theirs\n");
  }
  CHECK_FALSE(document.in_conflict());
}

TEST_CASE_FIXTURE(Edited, "a draft does not replace a file that has changed since") {
  {
    Document document = open();
    type_in(document, "mine ");
  }
  write("a.c", "theirs\n");
  CHECK(open().in_conflict());
  CHECK_FALSE(open().save());
  CHECK(on_disk() == "theirs\n");
}

TEST_CASE_FIXTURE(Edited, "on a full disk the file stays whole, and the text waits for room") {
  Documents documents(
      [&](const fs::path& file) { return open_edited_file(file, path / "drafts"); });
  Document& document = documents.open(path / "a.c");
  bool saved = true;
  const Document* at_risk = nullptr;
  {
    const FullDisk full;
    type_in(document, "x");
    saved = document.save();
    at_risk = documents.keep_drafts();
  }
  CHECK_FALSE(saved);
  CHECK(at_risk == &document);
  CHECK(document.notice.text == Contains("Not saved"));
  CHECK(on_disk() == "one\ntwo\n");
  CHECK(std::distance(fs::directory_iterator(path), {}) == 2);
  CHECK(documents.open(path / "a.c").buffer.text() == "xone\ntwo\n");
  CHECK(documents.keep_drafts() == nullptr);
}

TEST_CASE_FIXTURE(Edited, "another editor is given the saved file, and its failure is shown") {
  write("bin/xdg-open", "#!/bin/sh\necho opened >>\"$1\"\nexit 3\n");
  fs::permissions(path / "bin/xdg-open", fs::perms::owner_all);
  const std::string usual_path = std::getenv("PATH");
  setenv("PATH", (path / "bin").c_str(), 1);
  setenv("DISPLAY", "none", 1);
  Document document = open();
  type_in(document, "x");
  document.open_outside();
  setenv("PATH", usual_path.c_str(), 1);

  bool told = false;
  while (!told || document.buffer.text() != "xone\ntwo\nopened\n") {
    document.poll();
    told = told || document.notice.text == Contains("did not open the file");
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  CHECK_FALSE(document.modified());
}
