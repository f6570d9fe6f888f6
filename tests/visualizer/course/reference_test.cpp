#include <algorithm>
#include <regex>
#include <sstream>

#include "course/reference/reference_check.h"
#include "course/reference/search.h"
#include "fixtures.h"

using namespace loopscope;

namespace {

const Reference& bundled() {
  static const Reference reference = load_reference(LOOPSCOPE_SOURCE_DIR);
  return reference;
}

// The text of an engine's public headers, without their comments.
std::string api_of(Engine engine) {
  const std::string name = engine == Engine::classic ? "classic" : "modern";
  std::string text;
  for (const auto& file : std::filesystem::recursive_directory_iterator(
           LOOPSCOPE_SOURCE_DIR "/reactor/include/" + name)) {
    if (file.is_regular_file()) text += read_text(file);
  }
  for (std::size_t at = 0; (at = text.find("/*", at)) != text.npos;) {
    text.erase(at, text.find("*/", at) + 2 - at);
  }
  return text;
}

// Returns how many names there were.
int require_entries(Engine engine, const std::string& text, const char* pattern) {
  const std::regex names(pattern);
  int count = 0;
  for (std::sregex_iterator match(text.begin(), text.end(), names), end; match != end; ++match) {
    const std::string name = (*match)[1];
    const IndexEntry* entry = bundled().entry(name);
    CHECK_MESSAGE(
        (entry && std::ranges::count(entry->versions, engine, &IndexEntry::Version::engine) == 1),
        name);
    ++count;
  }
  return count;
}

std::vector<std::string> titles_for(std::string_view query) {
  static const Search search(bundled());
  std::vector<std::string> titles;
  for (const Hit& hit : search.find(query)) titles.push_back(hit.title);
  return titles;
}

}  // namespace

TEST_CASE("no public function, field of struct event or flag lacks an entry in the index") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    const std::string api = api_of(engine);
    CHECK(require_entries(engine, api, R"(\n\w[\w *]* \**((?:ev|libevent|bufferevent)\w+)\()") >
          25);
    CHECK(require_entries(engine, api, R"(\b((?:ev|evcb|min_heap)_\w+)(?:;(?! *\\)|\)\())") > 12);
    CHECK(require_entries(engine, api,
                          R"(\b((?:EV|EVLIST|EVLOOP|EVENT_BASE)_[A-Z_0-9]+) +=? ?(?:0x|\dU))") >
          12);
    CHECK(require_entries(engine, api, R"(\b((?:BEV|LEV|EVBUFFER)_[A-Z_]*[A-Z])\b)") > 12);
  }
}

TEST_CASE("each entry's line of our source has its name, or one that stands for it") {
  const auto line_of = [](const char* name, std::size_t version) {
    const SourcePlace& place = *bundled().entry(name)->versions.at(version).source;
    return place.file + ": " +
           std::string(split_lines(bundled().sources.text_of(place.file))[place.line - 1].text);
  };
  CHECK(line_of("event_add", 0) == Contains("classic/event.cpp: int event_add("));
  CHECK(line_of("event_set", 0) == Contains("void event_set("));
  CHECK(line_of("ev_flags", 1) == Contains("short evcb_flags;"));
  CHECK(line_of("ev_timeout", 1) == Contains("its deadline"));
  CHECK(line_of("EV_PERSIST", 0) == Contains("#define EV_PERSIST"));
  CHECK(line_of("poll_dispatch", 1) == Contains("backend/poll.cpp: int poll_dispatch("));
}

TEST_CASE("an outline gives each name the comment above it or beside it") {
  std::string found;
  for (const Definition& one : outline_of(R"(#define ONE 1 /* beside */
// Two lines
// above.
int
twice(int /*unused*/) { int local = 2; return local; }
struct pair {
  // Nested.
  struct { int inner; } first;
  void (*call)(int);  // a pointer
};
enum Side { left, right = 2 };
)")) {
    found += std::to_string(one.line) + " " + one.name + "=" + one.comment + ";";
  }
  CHECK(found ==
        "1 ONE=beside;5 twice=Two lines above.;6 pair=;8 inner=Nested.;8 first=Nested.;"
        "9 call=a pointer;11 left=;11 right=;");
}

TEST_CASE("a term is found by any of its names, in any case, singular or plural") {
  for (const char* name : {"min-heap", "Min Heap", "timer-heaps", "小根堆"}) {
    REQUIRE(bundled().term(name));
    CHECK(bundled().term(name)->name == "min-heap");
  }
  CHECK(bundled().term("priorities")->name == "priority");
  CHECK_FALSE(bundled().term("heap of trouble"));
}

TEST_CASE("a flag and a field that differ only in case have their own entries") {
  CHECK(bundled().entry("EV_TIMEOUT")->kind == "flag");
  CHECK(bundled().entry("ev_timeout")->kind == "field");
  CHECK(titles_for("EV_TIMEOUT").front() == "EV_TIMEOUT");
  CHECK(titles_for("ev_timeout").front() == "ev_timeout");
}

TEST_CASE("a search puts the name first, and Chinese finds the functions of its subject") {
  CHECK(titles_for(" Event_Add() ").front() == "event_add");
  CHECK(titles_for("evcb_flags").front() == "ev_flags");
  const std::vector<std::string> heap = titles_for("小根堆");
  CHECK(heap.front() == "min-heap");
  CHECK(std::ranges::count(heap, "min_heap_push") == 1);
  CHECK(titles_for("激活队列\u3000process").front() == "event_process_active");
  CHECK(titles_for("evhttp_new").empty());
}

TEST_CASE("a search takes what a reader of libevent's source, or of a Chinese book, would paste") {
  for (const auto& [query, title] : std::initializer_list<std::pair<const char*, std::string>>{
           {"tv_is_absolute", "event_add_nolock_"},
           {"event_debug_note_add_", "event_add_nolock_"},
           {"TAILQ_ENTRY", "intrusive list"},
           {"evutil_timeradd", "timeval"},
           {"ev->ev_pncalls", "ev_pncalls"},
           {"if (ev->ev_flags & EVLIST_ACTIVE) {", "ev_flags"},
           {"绝对时间", "deadline"},
           {"相对时间", "timeout"},
           {"已激活事件队列", "active queue"},
           {"已注册事件队列", "event queue"},
           {"计时器", "timer"},
           {"IO复用", "demultiplexer"},
           {"信号处理器", "signal handler"},
           {"小根堆。", "min-heap"},
           {"min-heap.", "min-heap"}}) {
    const std::vector<std::string> titles = titles_for(query);
    CHECK_MESSAGE(std::ranges::count(titles, title) == 1, std::string(query));
  }
  const auto lessons = bundled().lessons_about(*bundled().entry("event_add_nolock_"));
  CHECK(std::ranges::count(lessons, "19-event-add", &Lesson::name) == 1);
}

TEST_CASE("a link that leads nowhere is reported at its line, with the likely fix") {
  const Lesson lesson = lesson_of(
      "## A\nThe [timer heap](glossary:), [event_add](index:), [it](lesson:heap) and\n"
      "[event_ad](index:),\n[x](glossary:dedline)\n[y](misconception:30) [z](lesson:99)\n");
  const std::vector<std::string> problems = check_links(lesson, bundled(), {});
  REQUIRE(problems.size() == 4);
  CHECK(problems[0] ==
        Contains(R"(:7: the index has no entry "event_ad". Did you mean "event_add")"));
  CHECK(problems[1] ==
        Contains(R"(:8: the glossary has no term "dedline". Did you mean "deadline")"));
  CHECK(problems[2] == Contains("from 1 to 29"));
  CHECK(problems[3] == Contains(R"(there is no lesson "99")"));
}

TEST_CASE("an entry fails the check if its source is gone or its step never happens") {
  Reference reference{.tours = {Lesson{.name = "tour"}}};
  const auto entry = [&](const char* name, const char* cue, std::optional<SourcePlace> source) {
    reference.index.push_back({.name = name,
                               .versions = {{Engine::classic,
                                             "event.c",
                                             std::move(source),
                                             {Block{}},
                                             {"tour", parse_cue({cue, 7})}}}});
  };
  entry("sound", "step in timeout_process", SourcePlace{});
  entry("renamed", "step in timeout_process", std::nullopt);
  entry("unreached", "step in timeout_next", SourcePlace{});
  const auto problems = check_reference(reference, [](const Lesson&) { return short_run(); });
  REQUIRE(problems.size() == 2);
  CHECK(problems[0] == Contains("renamed (classic): the engine defines no such name"));
  CHECK(problems[1] == Contains(R"(:7: tour has no step for "step in timeout_next")"));
}

TEST_CASE("some lesson meets each misconception") {
  REQUIRE(bundled().misconceptions.size() == 29);
  for (const Misconception& one : bundled().misconceptions) {
    const auto meets = [&](const Lesson& lesson) {
      return std::ranges::count(lesson.misconceptions, one.number) > 0;
    };
    CHECK_MESSAGE(std::ranges::any_of(bundled().lessons, meets), one.number);
  }
}

// Each line of the sample is an engine, a file of libevent 1.4.15 or 2.1.12, and names defined
// there.
TEST_CASE("the index gives the file in which libevent defines a name") {
  std::ifstream lines(samples / "upstream-files.txt");
  REQUIRE(lines);
  for (std::string engine, file, rest; lines >> engine >> file && std::getline(lines, rest);) {
    std::istringstream names(rest);
    for (std::string name; names >> name;) {
      const auto entry = std::ranges::find(bundled().index, name, &IndexEntry::name);
      REQUIRE(entry != bundled().index.end());
      const auto& version = engine == "classic" ? entry->versions.front() : entry->versions.back();
      CHECK_MESSAGE(version.upstream == file, name);
    }
  }
}

TEST_CASE("a misconception among the results is labelled as false") {
  const Search search(bundled());
  const std::vector<Hit> hits = search.find("ev_pncalls");
  CHECK(std::ranges::count(hits, "False: ev_pncalls points at ev_ncalls", &Hit::title) == 1);
  for (const Hit& hit : search.all(ProseLink::Kind::misconception))
    CHECK((hit.title.starts_with("False: ") || hit.title.starts_with("Half false: ")));
}
