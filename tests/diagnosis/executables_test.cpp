// Programs that were built against the real libevent.

#include <fmt/format.h>

#include "diagnosis/runs.h"
#include "trace/error.h"
#include "trace/words.h"
#include "visualizer/runner/sample_program.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

class RealBuild {
 public:
  // `flags` may name $D, its folder.
  RealBuild(const std::string& text, const std::string& flags) : folder_("") {
    std::ofstream(folder_.folder / "real.c")
        << "#include <event.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
        << text;
    setenv("D", folder_.folder.c_str(), 1);
    REQUIRE(std::system(("cd \"$D\" && cc -w -o real real.c " + flags).c_str()) == 0);
    spec = {.program = {folder_.folder / "real"}, .time_limit = 60s};
  }

  [[nodiscard]] Trace record() const { return record_run(spec, Streams::captured); }

  [[nodiscard]] std::string refusal() const {
    try {
      return record().ending->detail;
    } catch (const Error& error) {
      return error.what();
    }
  }

  RunSpec spec;

 private:
  SampleProgram folder_;
};

bool says(const std::string& text, const char* words) {
  return text.find(words) != std::string::npos;
}

const std::string two_events = R"(
  static void tick(int fd, short what, void* arg) { puts(getenv("LD_PRELOAD") ? "leak" : "tick"); }
  int main(void) {
    struct event_base* base = event_base_new();
    event_add(event_new(base, 1, EV_WRITE, tick, NULL), NULL);
    event_add(evtimer_new(base, tick, NULL), &(struct timeval){0, 200000});
    event_base_dispatch(base);
  })";

const std::string filtered = R"(
  #include <event2/bufferevent.h>
  int main(void) { bufferevent_filter_new(0, 0, 0, BEV_OPT_CLOSE_ON_FREE, 0, 0); })";

}  // namespace

TEST_CASE("an executable runs on our engine, whichever of libevent's libraries it names") {
  for (const char* flags :
       {"-levent", "-levent_core -Wl,--no-as-needed -levent_extra -levent_pthreads",
        "-levent_core -Wl,--disable-new-dtags,-rpath,$(dirname $(cc "
        "-print-file-name=libevent.so))"}) {
    const Trace trace = RealBuild(two_events, flags).record();
    CHECK(trace.engine == Engine::modern);
    CHECK(text_of(trace) == "tick\ntick\n");
    CHECK(events_of(trace, Step::callback) == Words{"tick", "tick#2"});
  }
}

TEST_CASE("an executable that is linked to an untraced engine runs on the traced one") {
  const std::string once = R"(
    static void tick(int fd, short what, void* arg) { puts("tick"); }
    int main(void) { event_init(); event_once(-1, EV_TIMEOUT, tick, 0, 0); event_dispatch(); })";
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    for (const char* tags : {"enable", "disable"}) {
      const std::string flags = fmt::format(
          "-I'{0}/include/loopscope/{1}' -L'{0}/lib' -lloopscope-{1} "
          "'-Wl,--{2}-new-dtags,-rpath,{0}/lib'",
          LOOPSCOPE_BINARY_DIR, engine_text(engine), tags);
      const Trace trace = RealBuild(once, flags).record();
      CHECK(trace.engine == engine);
      CHECK(events_of(trace, Step::callback) == Words{"tick"});
    }
  }
}

TEST_CASE("without symbols, events are named by what they wait for") {
  CHECK(events_of(RealBuild(two_events, "-s -levent").record(), Step::callback) ==
        Words{"fd 1 writer", "timer"});
}

TEST_CASE(
    "an executable that needs more than the loop is refused, with the name of what it needs") {
  CHECK(says(RealBuild(filtered, "-levent").refusal(), "filters (bufferevent_filter_new)"));
  CHECK(says(
      RealBuild("#include <evhttp.h>\nint main(void) { evhttp_new(NULL); }", "-levent").refusal(),
      "HTTP layer (evhttp_new)"));
  CHECK(says(RealBuild(two_events, "-l:libevent_core.a").refusal(), "a static libevent"));
  CHECK(says(RealBuild(two_events, "-static -levent_core 2>/dev/null").refusal(),
             "a static libevent"));
  RealBuild on_classic(two_events, "-levent");
  on_classic.spec.engine = Engine::classic;
  CHECK(says(on_classic.refusal(), "only the modern engine"));
}

TEST_CASE("so is a source file, even if its flags ask for the real library") {
  SampleProgram program(filtered);
  program.spec.engine = Engine::modern;
  program.spec.compiler_flags = {"-levent", "-H"};
  const std::string refusal = record_run(program.spec, Streams::captured).ending->detail;
  CHECK(refusal.starts_with("sample.c needs libevent's filters (bufferevent_filter_new"));
  CHECK_FALSE(says(refusal, "/usr/include/event"));
}

TEST_CASE("a header that is only included does no harm, and one found by -I chooses the engine") {
  SampleProgram program("#include \"app.h\"\nint main(void) { puts(event_get_version()); }");
  create_directory(program.folder / "include");
  std::ofstream(program.folder / "include/app.h") << "#include <event2/http.h>\n";
  program.spec.compiler_flags = {"-I", program.folder / "include", "-levent_core"};
  CHECK(text_of(program.record()).starts_with("2.1"));
}
