#include "export/json.h"
#include "model/replay/replay.h"
#include "trace/builder.h"
#include "trace/file.h"

#include <doctest/doctest.h>

namespace loopscope {
namespace {

constexpr Address event = 0x1000;
constexpr Address base = 0x2000;
constexpr std::int64_t base_size = 64;

struct Building {
  Record add(Step kind, Address about = event, Address inside = base) {
    builder.add({.kind = kind, .value = base_size, .event = about, .base = inside});
    return trace.records.back();
  }

  Trace trace;
  TraceBuilder builder{trace};
};

}  // namespace

TEST_CASE_FIXTURE(Building, "a record holds its step's time and kind, however late") {
  builder.add({.kind = Step::heap_settled, .time = latest_time});
  CHECK(trace.records.back().time() == latest_time);
  CHECK(Step{trace.records.back().kind} == Step::heap_settled);
}

TEST_CASE_FIXTURE(Building, "in a run of steps about one address, a newcomer is another event") {
  const EventId first = add(Step::event_set).event();
  CHECK(add(Step::flag_set).event() == first);
  add(Step::event_freed);
  CHECK(add(Step::flag_set).event() == first);
  const EventId second = add(Step::event_set).event();
  CHECK(second != first);
  CHECK(add(Step::flag_set).event() == second);
  builder.forget(event);
  builder.introduce(event, 0);
  CHECK(add(Step::flag_set).event() != second);
}

TEST_CASE_FIXTURE(Building, "in a run of steps about one address, a newcomer is another base") {
  add(Step::base_new, 0);
  CHECK(add(Step::flag_set).base == BaseId{1});
  add(Step::base_freed, 0);
  CHECK(add(Step::flag_set).base == BaseId{1});
  add(Step::base_new, 0);
  CHECK(add(Step::flag_set).base == BaseId{2});
}

TEST_CASE_FIXTURE(Building, "a step that names no base is about its event's latest") {
  add(Step::base_new, 0);
  CHECK(add(Step::flag_set, event, 0).base == BaseId::none);
  add(Step::callback);
  CHECK(add(Step::flag_set, event, 0).base == BaseId{1});
}

}  // namespace loopscope

TEST_CASE_FIXTURE(Building, "a step can be about any object, which has a kind and an owner") {
  constexpr Address buffer = event + 1;
  constexpr Address other = event + 513;
  add(Step::program_started, 0);
  builder.begin_object(other, "bufferevent");
  builder.begin_object(buffer, "evbuffer");
  builder.set_owner(buffer, other);
  add(Step::event_set);
  builder.set_owner(event, other);
  add(Step::unknown_step, buffer);
  builder.set_owner(buffer, 0);
  add(Step::object_freed, buffer);
  builder.begin_object(buffer, "evbuffer");
  add(Step::unknown_step, buffer);

  const Trace saved = read_trace(trace_bytes(trace));
  Replay replay(saved);
  const auto json_at = [&](StepIndex step) {
    replay.seek(step);
    return step_json(step, replay.moment());
  };
  CHECK(json_at(1).ends_with(R"("event":"event","owner":"bufferevent"})"));
  CHECK(json_at(2).ends_with(
      R"("object":"evbuffer","object_kind":"evbuffer","owner":"bufferevent"})"));
  CHECK(json_at(3).ends_with(R"("object":"evbuffer","object_kind":"evbuffer"})"));
  CHECK(json_at(4).ends_with(R"("object":"evbuffer#2","object_kind":"evbuffer"})"));
  CHECK(saved.events.size() == 2);
}
