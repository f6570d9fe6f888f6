// What a trace says of the kernel is what the kernel says.
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <sstream>

#include "export/json.h"
#include "model/world/queries.h"
#include "trace/file.h"
#include "visualizer/runner/sample_program.h"

namespace loopscope::testing {
namespace {

// In the words of random_traffic.c.
std::string measured_like(const State& state, const std::string& answers) {
  std::istringstream in(answers);
  std::string ours;
  for (int fd = 0, skipped = 0; in >> fd >> skipped >> skipped >> skipped >> skipped;) {
    const Measurement* now = state.measured(fd);
    ours += now ? fmt::format("{} {} {} {:d} {:d} ", fd, now->unread, now->unsent, now->readable,
                              now->writable)
                : fmt::format("{} unknown ", fd);
  }
  return ours + '\n';
}

TEST_CASE("at every step, 90 descriptors are as the kernel has them, however the bytes moved") {
  for (const int seed : {1, 2}) {
    CAPTURE(seed);
    const Trace recorded =
        record_run({.program = {LOOPSCOPE_SOURCE_DIR "/tests/visualizer/world/random_traffic.c"},
                    .arguments = {std::to_string(seed)},
                    .engine = seed == 1 ? Engine::classic : Engine::modern,
                    .clock = Clock::virtual_time,
                    .time_limit = 120s},
                   Streams::captured);
    const Trace trace = read_trace(trace_bytes(recorded));
    CHECK(trace.observations == recorded.observations);
    const std::vector<StepIndex> lines = positions_of(trace, Step::output);
    REQUIRE(lines.size() == 300);
    Replay replay(trace);
    for (std::size_t line = 0; line < lines.size(); line += 2) {
      const std::string& answers = trace.texts[trace.records[lines[line + 1]].value];
      CHECK(std::ranges::count(answers, ' ') >= 5 * 64);
      for (StepIndex step = lines[line]; step < lines[line + 1]; ++step) {
        replay.seek(step);
        REQUIRE(measured_like(replay.state(), answers) == answers);
      }
    }
  }
}

std::size_t measured_among_watched(const State& state) {
  return std::ranges::count_if(open_descriptors(state), [&](int fd) {
    return watched_conditions(state, fd) != 0 && state.measured(fd);
  });
}

TEST_CASE("of many descriptors the watched ones are measured, and the rest are unknown") {
  const Trace trace = SampleProgram(R"(static struct event all[200]; static int ends[200][2];
static void on_read(int fd, short what, void* arg) {}
int main() {
  event_init();
  for (int i = 0; i < 200; ++i) {
    pipe(ends[i]); event_set(&all[i], ends[i][0], EV_READ, on_read, 0); event_add(&all[i], 0); }
  puts("many");
  for (int i = 199; i >= 30; --i) { event_del(&all[i]); close(ends[i][0]); close(ends[i][1]); }
  puts("few");
})")
                          .record();
  Replay replay(trace);
  replay.seek(positions_of(trace, Step::output).at(0));
  CHECK(replay.state().world.open_count == 400);
  CHECK(measured_among_watched(replay.state()) >= 64);
  CHECK(says(state_json(replay.step(), replay.moment()),
             R"("unread":null,"unsent":null,"readable":null,"writable":null)"));
  replay.seek(positions_of(trace, Step::output).at(1));
  CHECK(measured_among_watched(replay.state()) == 30);
}

TEST_CASE("a socket whose connection was refused has nothing unsent") {
  const Trace trace = SampleProgram(R"(int main() {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}}; socklen_t size = sizeof at;
  int deaf = socket(AF_INET, SOCK_STREAM, 0), fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  bind(deaf, (void*)&at, size); getsockname(deaf, (void*)&at, &size);
  connect(fd, (void*)&at, size); printf("%d\n", fd); })")
                          .record();
  Replay replay(trace);
  replay.seek(positions_of(trace, Step::output).at(0));
  const Measurement* now = replay.state().measured(std::stoi(text_of(trace)));
  REQUIRE(now != nullptr);
  CHECK(now->unsent == 0);
}

TEST_CASE("on the real clock, however busy the program, no old measurement is given as present") {
  SampleProgram program(R"(int main() { int ends[2]; char byte; pipe(ends);
  for (int i = 0; i < 20000; ++i) { write(ends[1], "x", 1); read(ends[0], &byte, 1); } })");
  program.spec.clock = Clock::real;
  const Trace trace = program.record();
  REQUIRE(trace.records.size() == 40002);
  Replay replay(trace);
  int known = 0;
  int wrong = 0;
  for (StepIndex step = 1; step < trace.records.size(); ++step) {
    replay.seek(step);
    for (const int fd : open_descriptors(replay.state())) {
      const Measurement* now = replay.state().measured(fd);
      known += now != nullptr;
      wrong += now && now->unread + now->unsent != (replay.record().kind == Step::io_write);
    }
  }
  CHECK(known > 100);
  CHECK(wrong == 0);
}

TEST_CASE(
    "the signal pair's byte is in the kernel from the step that writes it to the one that reads "
    "it") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    SampleProgram program(R"(static void got(int fd, short what, void* arg) {}
int main() { static struct event ev; event_init(); signal_set(&ev, SIGUSR1, got, 0); signal_add(&ev, 0);
  event_loop(EVLOOP_ONCE); event_loop(EVLOOP_NONBLOCK); })");
    program.spec.engine = engine;
    program.at(1s, {.kind = Action::Kind::signal, .number = SIGUSR1});
    const Trace trace = program.record();
    const int fd = steps_of_kind(trace, Step::descriptor_ready).at(0).index;
    Replay replay(trace);
    for (StepIndex step = positions_of(trace, Step::wait_begins).at(0);
         step + 1 < trace.records.size(); ++step) {
      replay.seek(step);
      const BaseState& base = replay.state().bases[1];
      CAPTURE(sentence(replay.moment()));
      REQUIRE(replay.state().measured(fd));
      CHECK(replay.state().measured(fd)->unread == base.sig.bytes);
    }
    CHECK(steps_of_kind(trace, Step::io_write).empty());
  }
}

TEST_CASE("a trace of format 1 knows nothing of the kernel") {
  const Trace trace = load_trace(LOOPSCOPE_SOURCE_DIR "/tests/visualizer/runner/format-1.trace");
  Replay replay(trace);
  replay.seek(positions_of(trace, Step::descriptor_ready).at(0));
  CHECK(replay.state().measured(replay.record().index) == nullptr);
  CHECK(says(state_json(replay.step(), replay.moment()), R"("descriptors":[])"));
}

}  // namespace
}  // namespace loopscope::testing
