#include <algorithm>
#include <map>

#include "model/meanings/tables.h"
#include "model/replay/replay.h"
#include "random_program.h"
#include "recording.h"
#include "story.h"

namespace loopscope::testing {
namespace {

std::vector<Step> engine_steps() {
  std::vector<Step> kinds;
  for (const auto& group :
       {shared_meanings(), classic_meanings(), modern_meanings(), buffer_meanings()}) {
    for (const MeaningTable table : group) {
      for (const Meaning& meaning : table) kinds.push_back(meaning.kind);
    }
  }
  return kinds;
}

}  // namespace

TEST_CASE("every step has a meaning") {
  for (std::size_t i = 0; i < step_names.size(); ++i) {
    CAPTURE(std::string(step_names[i]));
    CHECK((meaning_of(static_cast<Step>(i)).say != nullptr));
  }
}

TEST_CASE("any numbers in a record are safe, and no two kinds of step say the same") {
  Trace trace;
  trace.events.push_back({.name = "tick"});
  const std::vector<Step> kinds = engine_steps();
  const std::array<std::int64_t, 7> numbers{0, 1, -1, 70, INT32_MAX, INT64_MIN, INT64_MAX};
  std::mt19937 dice(1);
  for (std::size_t i = 0; i < 40 * kinds.size(); ++i) {
    trace.records.push_back({.kind = kinds[i < kinds.size() ? i : dice() % kinds.size()],
                             .value = numbers[dice() % numbers.size()],
                             .index = static_cast<std::int32_t>(numbers[dice() % numbers.size()]),
                             .subject = static_cast<EventId>(dice() % 2),
                             .base = static_cast<BaseId>(dice() % 2)});
  }
  std::map<std::string, Step> speakers;
  each_moment(trace, [&](const Moment& moment) {
    const auto [speaker, is_new] = speakers.emplace(sentence(moment), moment.record.kind);
    CAPTURE(speaker->first);
    REQUIRE(speaker->second == moment.record.kind);
  });
}

TEST_CASE("sentences are short enough for the window") {
  Recording recording;
  for (unsigned seed = 0; seed < 3; ++seed) RandomProgram(seed, [](const auto&...) {}).run(200);
  each_moment(recording.trace, [](const Moment& moment) {
    const std::string text = sentence(moment);
    CAPTURE(text);
    REQUIRE(text.size() <= 160);
  });
}

TEST_CASE("the key steps of one timer tell its story") {
  Recording recording;
  Reactor reactor;
  event_add(reactor.make("tick", -1, 0), &at_once);
  event_dispatch();
  CHECK(key_steps(recording.trace) == Names{"base_new", "heap_pushed", "wait_overdue",
                                            "wait_begins", "wait_timed_out", "timer_due",
                                            "activated", "callback", "callback_returned",
                                            "wait_unbounded", "no_events_remain", "loop_returned"});
}

TEST_CASE("the key steps of one signal tell its story") {
  Recording recording;
  Reactor reactor;
  reactor.add("usr1", SIGUSR1, EV_SIGNAL | EV_PERSIST);
  std::raise(SIGUSR1);
  event_loop(EVLOOP_ONCE);
  CHECK(key_steps(recording.trace) ==
        Names{"base_new", "handler_installed", "descriptor_watched", "signal_list_joined",
              "signal_counted", "wake_byte_sent", "wait_unbounded", "wait_begins", "wait_ended",
              "signal_count_taken", "activated", "descriptor_ready", "activated", "callback",
              "callback_returned", "wake_byte_read", "once_satisfied", "loop_returned"});
}

TEST_CASE("a descriptor that was ready in one call of the loop is quiet in the next") {
  Recording recording;
  Reactor reactor;
  const Sockets sockets;
  reactor.add("reader", sockets.near.get(), EV_READ | EV_PERSIST, [&] { sockets.drain(); });
  Replay replay(recording.trace);
  const auto ready_after_a_turn = [&] {
    reactor.turn();
    replay.seek(recording.trace.records.size() - 1);
    return replay.moment().base().descriptors.at(sockets.near.get()).ready;
  };
  sockets.feed();
  CHECK(ready_after_a_turn() == EV_READ);
  CHECK(ready_after_a_turn() == 0);
}

TEST_CASE("a sentence says why an event leaves the heap or its queue") {
  Recording recording;
  Reactor reactor;
  event* tick = reactor.make("tick", -1, 0);
  loopscope_name(tick, "tick");
  const auto says = [&](Step kind, std::string_view words) {
    return said(recording.trace, kind).find(words) != std::string::npos;
  };

  event_add(tick, &an_hour);
  event_add(tick, &at_once);
  CHECK(
      says(Step::heap_erased, "tick leaves the timer heap, because it is getting a new deadline"));
  reactor.turn();
  CHECK(says(Step::heap_erased, "because it is due"));
  CHECK(says(Step::deactivated, "its turn has come"));

  event_add(tick, &an_hour);
  event_active(reactor.make("canceller", -1, 0, [&] { event_del(tick); }), EV_READ, 1);
  event_active(tick, EV_READ, 1);
  reactor.turn();
  CHECK(says(Step::heap_erased, "because it is deleted"));
  CHECK(says(Step::deactivated, "will never be made"));
}

}  // namespace loopscope::testing
