#include "ui/editor/editing.h"

#include <doctest/doctest.h>

#include <array>
#include <functional>
#include <ostream>
#include <random>
#include <utility>

#include "trace/utf8.h"
#include "ui/editor/error_marks.h"

using namespace loopscope;

namespace {

// '|' is the cursor, and '^' the other end of a selection.
std::string after(std::string text, const std::function<void(TextBuffer&)>& command) {
  const std::size_t anchor = text.find('^');
  std::erase(text, '^');
  const std::size_t cursor = text.find('|');
  std::erase(text, '|');
  TextBuffer buffer(text);
  buffer.select({anchor == std::string::npos ? cursor : anchor, cursor});
  command(buffer);
  text = buffer.text();
  text.insert(buffer.cursor(), "|");
  return buffer.selection().empty() ? text : text.insert(buffer.selection().from(), "^");
}

void close_block(TextBuffer& buffer) {
  editing::type(buffer, "}");
}

void backspace(TextBuffer& buffer) {
  editing::erase_before(buffer, false);
}

}  // namespace

TEST_CASE("a new line is indented as the text around it is") {
  CHECK(after("  a();|", editing::break_line) == "  a();\n  |");
  CHECK(after("f() {\n\tif (a) {|\n}", editing::break_line) == "f() {\n\tif (a) {\n\t\t|\n}");
  CHECK(after("f() {|}", editing::break_line) == "f() {\n  |\n}");
  CHECK(after("  a, | b", editing::break_line) == "  a,\n  |b");
  CHECK(after("|  a();", editing::break_line) == "\n|  a();");
  CHECK(after("  if (a) {\n    { b; }\n    |", close_block) == "  if (a) {\n    { b; }\n  }|");
  CHECK(after("int a[] = {1|", close_block) == "int a[] = {1}|");
}

TEST_CASE("whole lines are indented and commented out, and back") {
  CHECK(after("^a\n\nb\n|c", editing::indent) == "^  a\n\n  b|\nc");
  CHECK(after("^  a\n b|", editing::unindent) == "^a\nb|");
  CHECK(after("f() {\n    a|", editing::unindent) == "f() {\na|");
  CHECK(after("^  a\n    b|", editing::toggle_comment) == "^  // a\n  //   b|");
  CHECK(after("  // a|b", editing::toggle_comment) == "  a|b");
}

TEST_CASE("Backspace takes a whole letter, or a level of indentation") {
  CHECK(after("定时器|", backspace) == "定时|");
  CHECK(after("f() {\n    a;\n        |", backspace) == "f() {\n    a;\n    |");
  CHECK(after("|a", backspace) == "|a");
  CHECK(after("event_add(&ev  |", [](TextBuffer& text) { editing::erase_before(text, true); }) ==
        "event_add(&|");
}

TEST_CASE("typing is undone a word at a time") {
  TextBuffer buffer;
  for (const char letter : std::string("int main")) editing::type(buffer, std::string(1, letter));
  buffer.undo();
  CHECK(buffer.text() == "int");
  buffer.undo();
  CHECK(buffer.text().empty());
  buffer.redo();
  editing::type(buffer, "!");
  CHECK_FALSE(buffer.can_redo());
}

TEST_CASE("finding wraps round, and minds letter case only if it is given a capital") {
  const TextBuffer buffer("ev EV_READ 定时 ev");
  const std::vector<Selection> matches = editing::find_all(buffer, "ev");
  REQUIRE(matches.size() == 3);
  CHECK(editing::find_all(buffer, "EV").size() == 1);
  CHECK(editing::find_all(buffer, "时") == std::vector<Selection>{{14, 17}});
  CHECK(editing::nearest_match(matches, matches[2].to(), false) == matches[0]);
  CHECK(editing::nearest_match(matches, 0, true) == matches[2]);
}

TEST_CASE("whatever is done to a text, Undo passes back through it and Redo returns") {
  constexpr std::array pieces{"a", " ", "}", "{", "定", "宜", "\t", "/", "x\n  y", "😀"};
  for (unsigned seed = 0; seed < 150; ++seed) {
    INFO("seed ", seed);
    std::mt19937 random(seed);
    TextBuffer buffer("void f() {\n  定时器();\n}\n");
    std::vector<std::string> history{buffer.text()};
    const auto place = [&] { return random() % (buffer.text().size() + 2); };
    for (int move = 0; move < 60; ++move) {
      const char* const piece = pieces[random() % pieces.size()];
      const auto choice = random() % 16;
      switch (choice) {
        case 0: buffer.select({place(), place()}); break;
        case 1: buffer.move_to(editing::word_before(buffer, buffer.cursor())); break;
        case 2: editing::break_line(buffer); break;
        case 3: editing::indent(buffer); break;
        case 4: editing::unindent(buffer); break;
        case 5: editing::toggle_comment(buffer); break;
        case 6: editing::erase_after(buffer, random() % 2 == 0); break;
        case 7: backspace(buffer); break;
        case 8: buffer.replace_all(history[random() % history.size()] + piece); break;
        case 9: buffer.undo(); break;
        case 10: buffer.redo(); break;
        default: editing::type(buffer, piece);
      }
      const std::string& text = buffer.text();
      if (choice == 9 || choice == 10) REQUIRE(std::ranges::count(history, text) > 0);
      REQUIRE(is_utf8(text.substr(0, buffer.cursor())));
      REQUIRE(std::cmp_equal(buffer.line_count(), std::ranges::count(text, '\n') + 1));
      history.push_back(text);
    }

    std::vector<std::string> undone;
    for (auto earlier = history.rbegin(); buffer.can_undo();) {
      undone.push_back(buffer.text());
      buffer.undo();
      earlier = std::find(earlier, history.rend(), buffer.text());
      REQUIRE((earlier != history.rend()));
    }
    CHECK(buffer.text() == history.front());
    for (; !undone.empty(); undone.pop_back()) {
      buffer.redo();
      REQUIRE(buffer.text() == undone.back());
    }
  }
}

TEST_CASE("errors are marked in their own file, and follow their lines") {
  const std::vector<ErrorMark> marks = errors_in(
      "my a.c: In function 'main':\n"
      "my a.c:2:5: error: expected ';'\n"
      "    2 |   puts(\"my a.c:1:1: error: no\")\n"
      "my a.c:2:9: error: a second\n"
      "my a.c:1:1: warning: unused\n"
      "not-my a.c:1:1: error: elsewhere\n"
      "/usr/bin/ld: /home/课/my a.c:4: undefined reference to `f'\n",
      "/home/课/my a.c");
  CHECK(marks == std::vector<ErrorMark>{{1, "expected ';'"}, {3, "undefined reference to `f'"}});
  const TextBuffer compiled("a\nb\nc\nd\n");
  CHECK(follow_edits(marks, compiled, TextBuffer("new\na\nb\nc\nmore\nd\n")) ==
        std::vector<ErrorMark>{{2, marks[0].text}, {5, marks[1].text}});
  CHECK(follow_edits(marks, compiled, TextBuffer("a\nb;\nc\nd\n")) ==
        std::vector<ErrorMark>{marks[1]});
}
