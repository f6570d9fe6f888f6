// Ordinary programs build with no flag, for the right engine.
#include <algorithm>

#include "runner/compile/compilation.h"
#include "runner/compile/compiler_output.h"
#include "visualizer/runner/program_folder.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

void check_runs(const std::string& text, Engine engine, const std::string& output,
                const std::string& name = "a.c") {
  CAPTURE(text);
  const Trace trace = ProgramFolder{{name, text}}.record();
  CHECK(trace.engine == engine);
  CHECK(text_of(trace) == output);
}

std::string in_utf16(std::u16string_view text, bool big_endian = false) {
  std::string bytes;
  for (const char16_t unit : u"\ufeff" + std::u16string(text))
    bytes += {static_cast<char>(unit >> (big_endian ? 8 : 0)),
              static_cast<char>(unit >> (big_endian ? 0 : 8))};
  return bytes;
}

}  // namespace

TEST_CASE("a program that needs more than the classic engine has gets the modern one") {
  check_runs(R"(#include <event.h>
    static void tick(evutil_socket_t fd, short what, void* arg) { puts("tick"); }
    int main(void) {
      struct event_base* base = event_base_new();
      event_add(evtimer_new(base, tick, NULL), &(struct timeval){0, 1000});
      event_base_dispatch(base);
    })",
             Engine::modern, "tick\n");
  check_runs(R"(#include <event.h>
    int main(void) {
      struct sockaddr_in address = {.sin_family = AF_INET};
      fprintf(stdout, "%d %d\n", address.sin_family, EAGAIN);
    })",
             Engine::modern, "2 11\n");
  check_runs("#include <event.h>\nint main(void) { return !event_config_new(); }", Engine::modern,
             "");
  check_runs(
      "#define H <event2/event.h>\n#include <event.h>\n#if 1\n#include H\n#endif\nint main(void) "
      "{}",
      Engine::modern, "");
}

TEST_CASE("an include that the compiler does not see chooses nothing") {
  check_runs(R"(/*
#include <event2/event.h>
    */
    #if 0
    #include <event2/event.h>
    #endif
    #include <event.h>
    int main(void) {})",
             Engine::classic, "");
}

TEST_CASE("a function that only libevent 2.1's header declares works on the classic engine too") {
  check_runs(R"(#include <event.h>
    #include <string.h>
    int main(void) { char text[] = "a Host"; puts(strcasestr(text, "host")); })",
             Engine::classic, "Host\n");
  check_runs("#include <event.h>\nint clock;\nint main(void) { puts(\"own\"); }", Engine::classic,
             "own\n");
}

TEST_CASE("the modern headers define what libevent's do") {
  check_runs(R"(#include <event2/util.h>
    #include <stdio.h>
    #include <string.h>
    #ifdef EVENT__HAVE_UNISTD_H
    #include <unistd.h>
    #endif
    int main(void) {
      char text[] = "a Host";
      ev_off_t offset = STDOUT_FILENO;
      printf("%s %ld %u\n", strcasestr(text, "host"), (long)offset, EV_UINT32_MAX);
    })",
             Engine::modern, "Host 1 4294967295\n");
}

TEST_CASE("C in an older style runs, whichever compiler is cc") {
  ProgramFolder program{{"old.c", R"(#include <event.h>
    static count;
    void on_time(int fd, short what, struct event* arg) { printf("tick\n"); }
    main() {
      long number = &count;
      event_init(); event_once(-1, EV_TIMEOUT, on_time, 0, 0); event_dispatch();
      return getpid() == 0;
    })"}};
  CHECK(text_of(program.record()) == "tick\n");
  // Where there is a Clang, a recent one is as strict as GCC 14.
  program.shell(
      "mkdir bin; for c in clang-19 clang cc; do p=$(command -v $c) && ln -s $p bin/cc && break; "
      "done");
  const std::string path = std::getenv("PATH");
  setenv("PATH", (program.path("bin").string() + ':' + path).c_str(), 1);
  const Trace trace = record_run(program.spec, Streams::captured);
  setenv("PATH", path.c_str(), 1);
  CHECK_MESSAGE(text_of(trace) == "tick\n", trace.ending->detail);
}

TEST_CASE("a file that ends in .C is C++, unless it can only be C") {
  check_runs("#include <cstdio>\nint main() { std::puts(\"C++\"); }", Engine::classic, "C++\n",
             "a.C");
  check_runs("#include <stdio.h>\nint main(void) { char* new = \"C\"; puts(new); }",
             Engine::classic, "C\n", "MAIN.C");
}

TEST_CASE("sources and headers in UTF-16 run, and are shown with their own lines") {
  const ProgramFolder program{
      {"a.c", in_utf16(u"#include \"plain.h\"\r\n#include \"wide.h\"\r\nint main(void) { puts(WORD "
                       u"\"到\"); }\r\n")},
      {"plain.h", "#include <event2/event.h>\n"},
      {"wide.h", in_utf16(u"#define WORD \"时间\"\n", true)}};
  const Trace trace = program.record();
  CHECK(text_of(trace) == "时间到\n");
  const Place& place = trace.place(steps_of_kind(trace, Step::output).at(0).place);
  CHECK(place.line == 3);
  CHECK(trace.file(place.file).name == "a.c");
  CHECK(trace.file(place.file).text.ends_with("puts(WORD \"到\"); }\r\n"));

  const ProgramFolder damaged{{"a.c", in_utf16(u"int main(void) {}") + '\xd8'}};
  CHECK(damaged.failure().starts_with("a.c is in UTF-16"));
}

TEST_CASE("the file that needs what the engines lack is the one named") {
  const ProgramFolder program{{"a.c", "int helper(void) { return 0; }"},
                              {"b.c",
                               "#include <event2/bufferevent.h>\n"
                               "int main(void) { bufferevent_filter_new(0, 0, 0, 0, 0, 0); }"}};
  CHECK(program.failure().starts_with("b.c needs libevent's filters (bufferevent_filter_new)"));
}

TEST_CASE("a mistake is reported as itself, and not as the lack of something") {
  const std::string failure = ProgramFolder{{"a.c", R"(#include <event.h>
    static void tick(evutil_socket_t fd, short what, void* arg) {}
    int main(void) { return misspelt; /* no evhttp_new here */ })"}}
                                  .failure();
  CHECK(mentions(failure, "misspelt"));
  CHECK_FALSE(mentions(failure, "needs libevent's"));
  CHECK_FALSE(mentions(failure, "unknown type"));
}

TEST_CASE("an engine that was asked for is the only one tried") {
  ProgramFolder program{{"a.c", "#include <event2/event.h>\nint main(void) {}"}};
  program.spec.engine = Engine::classic;
  CHECK(program.failure().starts_with("a.c includes an event2/ header"));
}

TEST_CASE("the files to watch for saves are those that the preprocessor reads") {
  const ProgramFolder program{
      {"a.c", "#define NAME \"my #1 $.h\"\n#include NAME\n// #include \"b.h\"\n"},
      {"my #1 $.h", ""},
      {"b.h", ""}};
  const auto files = files_of_program(program.spec);
  CHECK(std::ranges::count(files, program.path("my #1 $.h")) == 1);
  CHECK(std::ranges::count(files, program.path("b.h")) == 0);
}

TEST_CASE("a complaint names its source file, however the linker words it") {
  const auto complaints = complaints_in(
      "/usr/bin/ld: /my dir/b.c:3: undefined reference to `f'\n"
      "b2.c:3:(.text+0x9): undefined reference to `f'\n"
      "/usr/bin/ld: x.o:(.data+0x0): undefined reference to `f'\n"
      "c2.c:1:20: error: no\n    1 | d.c:1: error: quoted\ne.c:2:1: warning: unused\n");
  Words files;
  for (const Complaint& complaint : complaints) files.emplace_back(complaint.file);
  CHECK(files == Words{"/my dir/b.c", "b2.c", "", "c2.c"});
}

TEST_CASE("an executable is judged by its symbols, and not by the text in it") {
  ProgramFolder program{{"reactor/classic/a.c", R"(#include <event2/event.h>
    int main(void) { puts("EVENT_SHOW_METHOD " __FILE__); return !event_base_new(); })"}};
  program.build("cc -g reactor/classic/a.c -levent");
  const Trace trace = program.record();
  CHECK(trace.engine == Engine::modern);
  CHECK(text_of(trace) == "EVENT_SHOW_METHOD reactor/classic/a.c\n");
}
