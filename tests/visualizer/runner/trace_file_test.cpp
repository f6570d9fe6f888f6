#include "trace/file.h"

#include "model/replay/replay.h"
#include "model/world/queries.h"
#include "sample_program.h"
#include "trace/call_stack.h"
#include "trace/chunks.h"
#include "trace/error.h"

namespace loopscope::testing {
namespace {

const Trace& sample() {
  static const Trace trace =
      load_trace(LOOPSCOPE_SOURCE_DIR "/tests/visualizer/runner/format-1.trace");
  return trace;
}

TEST_CASE("a trace of format 1 opens, with its names, output, source and ending") {
  const Trace& trace = sample();
  CHECK(events_of(trace, Step::callback) == Words{"tick", "tick", "on_sig"});
  CHECK(text_of(trace) == "tick 1\ntick 2\nsig\nbye");
  CHECK(trace.files.at(1).text.starts_with("#include <event.h>"));
  CHECK(trace.clock == Clock::virtual_time);
  CHECK(trace.ending->code == 3);
  Replay replay(trace);
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    replay.seek(step);
    CHECK(!sentence(replay.moment()).empty());
  }
}

TEST_CASE("a trace of format 2 opens, with its calls, clients and measurements") {
  const Trace trace = load_trace(LOOPSCOPE_SOURCE_DIR "/tests/visualizer/runner/format-2.trace");
  CHECK(events_of(trace, Step::callback) ==
        Words{"on_accept", "on_accept", "alice", "bob", "alice", "alice", "bob"});
  CHECK(trace.error_text(11) == "Resource temporarily unavailable");
  Replay replay(trace);
  replay.seek(142);
  CHECK(program_line(trace, replay.record())->line == 24);
  CHECK(descriptor_text(trace, replay.state(), 7) == "fd 7 (alice)");
  CHECK(replay.state().world.descriptor(7).last_call == IoCall{IoFunction::read, 8, 8});
  CHECK(unread_text(trace, replay.state(), 7) == "ning\n");
  CHECK(unread_text(trace, replay.state(), 8) == "hi\n");
}

TEST_CASE("a saved trace reads back the same") {
  Trace trace = sample();
  trace.actions = {{{Action::Kind::wall_clock_step, -5, "a", "\xff"}, 7ms, true, 0}};
  const Trace again = read_trace(trace_bytes(trace));
  CHECK(again.records == trace.records);
  CHECK(again.actions == trace.actions);
  CHECK(trace_bytes(again) == trace_bytes(trace));
}

TEST_CASE("a trace that is cut short opens up to the cut") {
  const std::string bytes = trace_bytes(sample());
  const std::size_t first_step = bytes.find("STEP") + sizeof(chunks::Header);
  const Trace cut = read_trace(bytes.substr(0, first_step + 10 * sizeof(Record) + 5));
  CHECK(cut.records.size() == 10);
  CHECK(cut.ending->kind == Ending::Kind::cut_short);
  CHECK_THROWS_WITH(read_trace(bytes.substr(0, first_step)),
                    "the file is cut short before its first step");
}

TEST_CASE("a file that is damaged, newer or no trace is refused with its cause") {
  std::string bytes = trace_bytes(sample());
  for (std::size_t at = 16; at < bytes.size(); at += 397) {
    bytes[at] ^= 4;
    CHECK_THROWS_AS(read_trace(bytes), Error);
    bytes[at] ^= 4;
  }
  bytes[chunks::magic.size()] = 3;
  CHECK_THROWS_WITH(
      read_trace(bytes, "t"),
      "t is a trace of format 3, and needs a newer loopscope: this one reads up to format 2");
  CHECK_THROWS_WITH(read_trace("int main() { return 0; }", "t"), "t is not a loopscope trace");
}

TEST_CASE("a trace whose checksums are right is still refused if it points outside itself") {
  Trace trace = sample();
  SUBCASE("an event") {
    trace.records[5].subject = EventId{999};
  }
  SUBCASE("a base") {
    trace.records[5].base = BaseId{999};
  }
  SUBCASE("a text") {
    trace.texts.clear();
  }
  SUBCASE("a client's name") {
    trace.observations = {{.kind = Observed::client, .first = 1, .second = 999}};
  }
  SUBCASE("a call stack that is a cycle") {
    trace.places[1].caller = PlaceId{1};
  }
  CHECK_THROWS_AS(read_trace(trace_bytes(trace)), Error);
}

TEST_CASE("a reader skips an optional chunk that it does not know") {
  std::string bytes = trace_bytes(sample());
  chunks::Header header{{'n', 'o', 't', 'e'}, 2, chunks::checksum("hi")};
  header.own_sum = header.expected_sum();
  bytes.insert(bytes.find("STEP"), std::string(chunks::bytes_of(&header)) + "hi");
  CHECK(read_trace(bytes).records == sample().records);
}

}  // namespace
}  // namespace loopscope::testing
