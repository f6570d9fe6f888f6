#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "export/perfetto.h"
#include "model/run/player.h"
#include "trace/error.h"
#include "trace/file.h"

namespace loopscope {
namespace {

using Json = nlohmann::json;

// The main thread waits and is called back; the second is still waiting when the trace ends.
Trace unfinished_run() {
  Trace trace("two.c");
  trace.clock = Clock::virtual_time;
  trace.events.push_back({"滴答\xff", "on_tick"});
  const auto add = [&](int ms, Step kind, int thread = 0, EventId event = EventId::none) {
    trace.records.push_back(
        {ms * 1000LL, kind, 0, 0, event, {}, BaseId{1}, static_cast<ThreadId>(thread)});
  };
  add(0, Step::loop_entered);
  add(0, Step::iteration);
  add(0, Step::wait_begins);
  add(0, Step::wait_begins, 1);
  add(400, Step::wait_timed_out);
  add(400, Step::callback, 0, EventId{1});
  add(400, Step::callback_returned, 0, EventId{1});
  add(400, Step::iteration);
  return trace;
}

std::vector<Json> slices_of(const Trace& trace, const std::string& category = "") {
  std::stringstream text;
  write_perfetto(trace, text);
  std::vector<Json> events = Json::parse(text)["traceEvents"];
  std::erase_if(events, [&](const Json& event) {
    return event["ph"] != "X" || (!category.empty() && event["cat"] != category);
  });
  return events;
}

int start_of(const Json& slice) {
  return slice["ts"];
}

int end_of(const Json& slice) {
  return start_of(slice) + slice["dur"].get<int>();
}

TEST_CASE("slices on one thread are apart or nested, also those that never ended") {
  const std::vector<Json> slices = slices_of(unfinished_run());
  CHECK(slices.size() == 6);
  for (const Json& outer : slices) {
    for (const Json& inner : slices) {
      if (outer["tid"] == inner["tid"] && start_of(outer) < start_of(inner) &&
          start_of(inner) < end_of(outer)) {
        CHECK(end_of(inner) < end_of(outer));
      }
    }
  }
  const Json last_wait = slices_of(unfinished_run(), "wait").at(1);
  CHECK(last_wait["tid"] == 2);
  CHECK(last_wait["args"]["unfinished"] == true);
}

TEST_CASE("a callback that takes no time is drawn wide enough to see, and tells its true length") {
  const Json call = slices_of(unfinished_run(), "callback").at(0);
  CHECK(call["name"] == "滴答\uFFFD");
  CHECK(call["dur"] == 1000);
  CHECK(call["args"]["duration_us"] == 0);
}

TEST_CASE("a run that is saved before it ends keeps its notes, and opens where it was") {
  const Player player(read_trace(moment_bytes(unfinished_run(), {{2, "看"}, {90, "later"}}, 4)));
  CHECK(player.replay().step() == 4);
  CHECK(player.trace().bookmarks == std::vector<Bookmark>{{2, "看"}, {7, "later"}});
  CHECK(player.trace().ending->kind == Ending::Kind::stopped);
}

TEST_CASE("a file that would open at a step it lacks is damaged") {
  CHECK_THROWS_AS(read_trace(moment_bytes(unfinished_run(), {}, 8)), Error);
}

TEST_CASE("a stored trace of format 1 keeps its bookmarks") {
  const Trace trace = load_trace(LOOPSCOPE_SOURCE_DIR "/tests/visualizer/model/bookmarks-1.trace");
  CHECK(trace.bookmarks == std::vector<Bookmark>{{1, "The first"}, {3, "看这里"}});
  CHECK(trace.opening_step == 3);
}

}  // namespace
}  // namespace loopscope
