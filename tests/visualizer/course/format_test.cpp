#include <algorithm>
#include <regex>

#include "course/catalog/library.h"
#include "fixtures.h"

using namespace loopscope;
using namespace std::chrono_literals;

namespace {

std::string mistake_in(const std::string& text) {
  try {
    return "none in " + Folder().load(text).title;
  } catch (const Error& mistake) {
    const std::string message = mistake.what();
    return message.substr(message.find("lesson.md"));
  }
}

std::string mistake_in_settings(const std::string& settings) {
  return mistake_in("---\nformat: 1\ntitle: A test\n" + settings + "\n---\n## A page\n");
}

std::string mistake_in_pages(const std::string& pages) {
  return mistake_in(with_settings(pages));
}

Prose prose_from(const std::string& markdown) {
  return parse_prose(split_lines(markdown));
}

}  // namespace

TEST_CASE("the sample lesson of format 1 reads as it always has") {
  const Lesson lesson = load_lesson(samples / "format-1");
  CHECK(lesson.title == "定时器: every part of format 1");
  CHECK(lesson.minutes == 5);
  CHECK(lesson.misconceptions == std::vector{9, 20});
  CHECK(lesson.run.arguments == std::vector<std::string>{"two words", "3"});
  CHECK(lesson.run.environment == std::vector<std::string>{"EVENT_NOEPOLL=1"});
  CHECK(lesson.run.clock == Clock::virtual_time);
  REQUIRE(lesson.pages.size() == 7);
  CHECK(lesson.pages[0].panels == std::vector{Panel::heap, Panel::source});
  CHECK(lesson.pages[0].folding == Folding{.sifts = true, .setup = true});
  CHECK(lesson.pages[1].panels == std::vector{Panel::flags});
  CHECK(lesson.pages[1].folding == Folding{});
  CHECK(lesson.pages[1].select == "late");
  CHECK(lesson.pages[1].source == SourceTab::reactor);
  CHECK(lesson.pages[3].prediction->items == std::vector<std::string>{"late", "on_usr1", "soon"});
  CHECK(lesson.pages[6].kind == Page::Kind::change);
}

TEST_CASE("a script can hold every kind of outside action") {
  using enum Action::Kind;
  const RunSpec run = Folder()
                          .load(R"(---
format: 1
title: A test
refuse_monotonic_clock: yes
fail_allocation: 4
engine: Modern
script:
  - at 250us: signal int
  - Before the wait at 1.5 s: signal SIGUSR1
  - at 2 s: type "你好"
  - at 2 s: close input
  - at 2 s: Alice connects
  - at 2 s: Alice sends "a\r\n" 2 times
  - at 2 s: Alice stalls
  - at 2 s: Alice resumes
  - at 2 s: Alice hangs up
  - at 2 s: step the wall clock by -100 s
---
## A page
)")
                          .run;
  CHECK(run.refuse_monotonic_clock);
  CHECK(run.failing_allocation == 4);
  CHECK(run.engine == Engine::modern);
  CHECK(run.script == std::vector<TimedAction>{
                          {{signal, 2}, 250us},
                          {{signal, 10}, 1500ms, true},
                          {{input_line, 0, "", "你好"}, 2s},
                          {{close_input}, 2s},
                          {{client_connect, 0, "Alice"}, 2s},
                          {{client_send, 0, "Alice", "a\r\na\r\n"}, 2s},
                          {{client_stall, 0, "Alice"}, 2s},
                          {{client_resume, 0, "Alice"}, 2s},
                          {{client_hang_up, 0, "Alice"}, 2s},
                          {{wall_clock_step, -100'000'000}, 2s},
                      });
}

TEST_CASE("a lesson saved with a byte order mark and other line endings is the same lesson") {
  const std::string text = read_text(samples / "format-1/lesson.md");
  const Lesson clean = Folder().load(text);
  for (const char* ending : {"\r\n", "\r"}) {
    const Lesson saved =
        Folder().load("\xef\xbb\xbf" + std::regex_replace(text, std::regex("\n"), ending));
    CHECK(saved.title == clean.title);
    CHECK(std::ranges::equal(saved.pages, clean.pages, {}, &Page::prose, &Page::prose));
    CHECK(std::ranges::equal(saved.pages, clean.pages, {}, &Page::title, &Page::title));
    CHECK(std::ranges::equal(saved.pages, clean.pages, {}, &Page::line, &Page::line));
  }
}

TEST_CASE("letter case, blank lines and Chinese punctuation do not matter in a page's settings") {
  const Page page =
      lesson_of("## 一\n\nAT：Second Time `tick` IS CALLED\n\nPanels: Heap，queues\nNote: prose\n")
          .pages[0];
  CHECK(CueSearch(page.cue, {}).find(short_run()) == 9);
  CHECK(page.panels == std::vector{Panel::heap, Panel::queues});
  CHECK(plain_text(page.prose) == "Note: prose");
}

TEST_CASE("a no-break or Chinese space is a space, unless it is quoted") {
  const Lesson lesson =
      lesson_of("## A\n##\u00a0B\nat:\u3000`tick`\u00a0is called\n\n\"a\u3000b\"\n");
  REQUIRE(lesson.pages.size() == 2);
  CHECK(lesson.pages[1].title == "B");
  CHECK(plain_text(lesson.pages[1].prose) == "\"a\u3000b\"");
}

TEST_CASE("quoted text can hold any byte, and an x without two digits is only an x") {
  const Lesson lesson = Folder().load(R"(---
format: 1
title: Bytes
script:
  - at 1 s: alice connects
  - at 2 s: alice sends "\x00\xFFa\xyz\x4"
---
## A
)");
  CHECK(lesson.run.script.at(1).action.text == std::string{'\0', '\xff'} + "axyzx4");
}

TEST_CASE("what is nearly a heading is not taken for prose") {
  CHECK(mistake_in_pages("## A\n##B\n") == Contains(":6: begin this line with \"##\" and a space"));
  CHECK(mistake_in_pages("## A\n ## B\n") == Contains(":6: begin this line"));
  CHECK(mistake_in_pages("## A\n###Predict\n") == Contains(":6: begin this line with \"###\""));
  CHECK(mistake_in_pages("## A\n\033[32m## B\n") == Contains(":6: delete the control character"));
}

TEST_CASE("a lesson past a limit is refused at the line that passes it") {
  std::string pages;
  for (int page = 0; page <= 1000; ++page) pages += "## " + std::to_string(page) + "\n";
  CHECK(mistake_in_pages(pages) == Contains(":1005: a lesson has at most 1,000 pages"));
  const std::string sending = "\n  - at 1 s: Alice sends \"abcdefghij\" 1000000 times";
  CHECK(mistake_in_settings("script:" + sending + sending) ==
        Contains(":6: a script sends at most"));
  CHECK(mistake_in(std::string(5 << 20, 'x')) == Contains("over the limit of 4 MiB"));
}

TEST_CASE("a mistake in the settings gets the file, the line and the fix") {
  CHECK(mistake_in_settings("minuts: 3") ==
        R"(lesson.md:4: "minuts" is not a setting. Did you mean "minutes"?)");
  CHECK(mistake_in_settings("title: Again") == Contains(":4: \"title\" is given twice"));
  CHECK(mistake_in_settings("minutes: soon") == Contains(":4: \"minutes\" needs a whole number"));
  CHECK(mistake_in_settings("about: a: b") == Contains(":4: the settings are not valid YAML"));
  CHECK(mistake_in_settings("panels: [heep]") == Contains("Did you mean \"heap\"?"));
  CHECK(mistake_in_settings("program: gone.c") == Contains("\"gone.c\" is not there"));
  CHECK(mistake_in_settings("script:\n  - at 3: close input") == Contains(":5: cannot read \"3\""));
  CHECK(mistake_in_settings("script:\n  - at 2 s: close input\n  - at 1 s: close input") ==
        Contains(":6: this action is earlier"));
  CHECK(mistake_in("---\nnovelty: 1\nformat: 2\n---\n") ==
        Contains(":3: this lesson is in format 2"));
  CHECK(mistake_in("") == Contains(":1: begin with the settings"));
  CHECK(mistake_in("---\n\n---\n") == Contains("lesson.md:2: "));
}

TEST_CASE("a mistake in a page gets the file, the line and the fix") {
  CHECK(mistake_in_pages("## A\nsorce: program\n") ==
        Contains(":6: \"sorce\" is not a setting here. Did you mean \"source\"?"));
  CHECK(mistake_in_pages("## A\nat: `tick` is caled\n") == Contains("Did you mean \"is called\"?"));
  CHECK(mistake_in_pages("## A\nat: tick is called\n") == Contains("`backticks`"));
  CHECK(mistake_in_pages("## A\nat: heap_pushd\n") == Contains("Did you mean \"heap_pushed\"?"));
  CHECK(mistake_in_pages("## A\n## A\n") == Contains(":6: an earlier page has this title"));
  CHECK(mistake_in_pages("Hello\n## A\n") == Contains(":5: this is on no page"));
  CHECK(mistake_in_pages("## A\n```c\n## B\n") == Contains(":6: close this code block"));
  CHECK(mistake_in_pages("## A\nOne\n\nSee [it](heap).\n") == Contains(":8: the link to \"heap\""));
  CHECK(mistake_in_pages("## \xb6\xd1\n") == Contains(":5: this is not UTF-8"));
}

TEST_CASE("a prediction that could not be checked or explained is refused") {
  const auto asking = [](const std::string& settings, const std::string& answers) {
    return mistake_in_pages("## A\n### Predict\n" + settings + "\nWhich?\n" + answers);
  };
  const std::string two = "- [x] tick\n  Yes.\n- [ ] retry\n  No.\n";
  CHECK(asking("fact: next callback", two) == "none in A test");
  CHECK(asking("", two) == Contains(":6: add what settles this"));
  CHECK(asking("fact: heap", two) == Contains(":7: add \"when:\""));
  CHECK(asking("fact: next wait", two) == Contains(":9: under this answer, add \"means:\""));
  CHECK(asking("fact: next callback\nkind: event", two) == Contains("anything else"));
  CHECK(asking("fact: next callback", "- [x] tick\n  Yes.\n- [ ] retry\n") ==
        Contains(":11: on the lines below"));
  CHECK(asking("fact: next callback", "- [x] tick\n  Yes.\n- [x] retry\n  No.\n") ==
        Contains("one right answer"));
}

TEST_CASE("prose keeps its styles, links and lists") {
  const Prose prose = prose_from("A **big**\n`<b>` [min heap](glossary:)\n\n3. one\n   - two\n");
  REQUIRE(prose.size() == 3);
  CHECK(prose[0].spans ==
        std::vector<Span>{
            {"A "},
            {.text = "big", .strong = true},
            {" "},
            {.text = "<b>", .code = true},
            {" "},
            {.text = "min heap", .link = {{ProseLink::Kind::glossary, "min heap"}}, .link_line = 2},
        });
  CHECK(prose[1].marker == "3.");
  CHECK(prose[2].depth == 2);
}

TEST_CASE("a line of Chinese that was wrapped gains no space") {
  CHECK(plain_text(prose_from("小根堆，\n激活队列")) == "小根堆，激活队列");
}

TEST_CASE("a library finds lessons by number or name, and one bad lesson hides no other") {
  const Folder root;
  for (const std::filesystem::path name : {"10-later", "08-heap", "09-broken"}) {
    root.write(name / "program.c", "");
    root.write(name / "lesson.md", name == "09-broken" ? "" : with_settings("## A page\n"));
  }
  const Library library(root.path);
  for (const char* name : {"8", "08", "HEAP", "08-heap"}) {
    CHECK(library.folder_of(name) == root.path / "08-heap");
  }
  CHECK_FALSE(library.folder_of("7"));

  const Course course = library.bundled_course();
  REQUIRE(course.lessons.size() == 2);
  CHECK(course.lessons[0].key == "08-heap");
  CHECK(course.mistakes.size() == 1);
  // Someone else's lesson of the same name has its own progress.
  CHECK(Library(samples).load(root.path / "08-heap").key != "08-heap");
}
