// Recorded programs with bufferevents: their names, their explanations, and what a trace leaves
// out.
#include "explain/why/why.h"
#include "export/json.h"
#include "trace/file.h"
#include "visualizer/explore/fixtures.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

// Four bufferevents are each sent a text that is not in the source. Only `heard` is called.
constexpr const char* four_readers = R"(static char text[] = "r{ykw8l";
static void heard(struct bufferevent *bev, void *arg) { bufferevent_write_buffer(bev, bev->input); }
static void shy(struct bufferevent *bev, void *arg) {}
static void deaf(struct bufferevent *bev, void *arg) {}
static void full(struct bufferevent *bev, void *arg) {}
static struct bufferevent *reader(evbuffercb callback, int low, int high) {
  int ends[2]; socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends); write(ends[1], text, 7);
  struct bufferevent *bev = bufferevent_new(ends[0], callback, 0, 0, 0);
  bufferevent_setwatermark(bev, EV_READ, low, high);
  bufferevent_enable(bev, EV_READ);
  return bev;
}
int main(void) {
  for (char *letter = text; *letter; ++letter) --*letter;
  event_init();
  reader(heard, 0, 0); reader(shy, 10, 0); reader(full, 6, 4);
  bufferevent_disable(reader(deaf, 0, 0), EV_READ);
  event_loopexit(&(struct timeval){1, 0}); event_dispatch();
})";

const Trace& readers_trace(Engine engine) {
  static std::map<Engine, Trace> traces;
  if (!traces.contains(engine)) {
    SampleProgram program(four_readers);
    program.spec.engine = engine;
    traces[engine] = program.record();
  }
  return traces[engine];
}

// "Added > Ready > Called"
std::string links_at(const Trace& trace, StepIndex step, const std::string& event) {
  Replay replay(trace);
  replay.seek(step);
  std::string titles;
  for (const Reason& link : explain(replay, event_called(trace, event)).chain)
    titles += (titles.empty() ? "" : " > ") + link.title;
  return titles;
}

std::string state_at(const Trace& trace, StepIndex step) {
  Replay replay(trace);
  replay.seek(step);
  return state_json(step, replay.moment());
}

}  // namespace

TEST_CASE("a bufferevent's callback is explained by its read, and its silence by its settings") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    CAPTURE(engine);
    const Trace& trace = readers_trace(engine);
    const StepIndex call = first_step(trace, Step::callback, "heard.ev_read");
    CHECK(links_at(trace, call, "heard.ev_read") ==
          "Written > Added > Registered > Ready > Queued > Read > Called");
    const StepIndex end = first_step(trace, Step::wait_timed_out);
    CHECK(links_at(trace, end, "shy.ev_read") ==
          "Watermark > Added > Registered > Not ready > Too little");
    CHECK(links_at(trace, end, "deaf.ev_read") == "Disabled > Not enabled");
    CHECK(links_at(trace, end, "full.ev_read") == "Suspended > Not drained");
  }
}

TEST_CASE("a deferred callback and a listener's are explained") {
  SampleProgram program(R"(#include <event2/listener.h>
static struct bufferevent *pair[2];
static void heard(struct bufferevent *bev, void *arg) { event_loopbreak(); }
static void accepted(struct evconnlistener *self, int fd, struct sockaddr *from, int size, void *arg) {
  bufferevent_write(pair[0], "x", 1);
  evconnlistener_disable(self);
}
int main(void) {
  struct event_base *base = event_init();
  bufferevent_pair_new(base, 0, pair);
  bufferevent_setcb(pair[1], heard, 0, 0, 0); bufferevent_enable(pair[1], EV_READ);
  struct sockaddr address = {AF_UNIX}; socklen_t size = sizeof address;
  getsockname(evconnlistener_get_fd(evconnlistener_new_bind(base, accepted, 0, 0, -1, &address, 2)), &address, &size);
  connect(socket(AF_UNIX, SOCK_STREAM, 0), &address, size);
  event_dispatch();
})");
  program.spec.engine = Engine::modern;
  const Trace trace = program.record();
  const std::vector<StepIndex> calls = positions_of(trace, Step::callback);
  const Words names = events_of(trace, Step::callback);
  REQUIRE(names == Words{"accepted.listener", "heard.ev_read"});
  CHECK(links_at(trace, calls[0], names[0]) ==
        "Added > Registered > Ready > Queued > Accepted > Called");
  CHECK(links_at(trace, first_step(trace, Step::callback_returned), names[1]) ==
        "Deferred > Activated > Queued > Waiting");
  CHECK(links_at(trace, calls[1], names[1]) == "Asked > Sent > Deferred > Called");
  CHECK(links_at(trace, calls[1], names[0]) == "Disabled > Not enabled");
  CHECK(says(
      state_at(trace, calls[1]),
      R"("listeners":[{"name":"accepted","freed":false,"event":"accepted.listener","enabled":false}])"));
}

TEST_CASE("the state's JSON has each buffer's chains and each bufferevent's settings") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    const Trace& trace = readers_trace(engine);
    const std::string json = state_at(trace, first_step(trace, Step::wait_timed_out));
    CAPTURE(json);
    CHECK(says(json, R"({"name":"full.input","freed":false,"owner":"full","total_len":4,)"));
    CHECK(says(json, engine == Engine::modern ? R"("buffer_len":976,"misalign":0,"off":4})"
                                              : R"("buffer_len":256,"misalign":0,"off":4})"));
    CHECK(says(json, R"("read_suspended":true,"connecting":false,"read":{"event":"full.ev_read",)"
                     R"("buffer":"full.input","enabled":true,"low":6,"high":4,)"));
  }
}

TEST_CASE("a trace holds how many bytes pass through a buffer, and none of them") {
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    const Trace& trace = readers_trace(engine);
    CHECK(steps_of_kind(trace, Step::buffer_written).at(0).value == 7);
    const std::string bytes = trace_bytes(trace);
    CHECK(says(bytes, "r{ykw8l"));
    CHECK_FALSE(says(bytes, "qzxj"));
  }
}
