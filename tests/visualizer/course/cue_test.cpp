#include "course/playback/route.h"
#include "fixtures.h"

using namespace loopscope;

namespace {

int step_of(std::string_view cue, std::optional<StepIndex> previous = {}) {
  const auto found = CueSearch(parse_cue({cue}), previous).find(short_run());
  return found ? static_cast<int>(*found) : -1;
}

std::string reading(std::string_view fact, StepIndex asked, StepIndex settled) {
  return read_fact(parse_fact({fact}), short_run(), asked, settled).text;
}

}  // namespace

TEST_CASE("a cue without an ordinal counts from the previous page") {
  CHECK(step_of("`tick` is called") == 3);
  CHECK(step_of("`tick` is called", 3) == 9);
  CHECK(step_of("the next time `tick` is called", 3) == 9);
  CHECK(step_of("second next callback", 3) == 9);
  CHECK(step_of("same step", 3) == 3);
}

TEST_CASE("a cue with an ordinal counts from the start of the run") {
  CHECK(step_of("first time `tick` is called", 5) == 3);
  CHECK(step_of("2nd time `tick` is due", 5) == 8);
  CHECK(step_of("third time `tick` is called") == -1);
}

TEST_CASE("a cue can name a callback, a function, output, a value or a time") {
  CHECK(step_of("second time `on_timer` is called") == 7);
  CHECK(step_of("timer_due for `retry`") == 6);
  CHECK(step_of("`tick` in timeout_process") == 2);
  CHECK(step_of("step in event_active", 2) == -1);
  CHECK(step_of("prints \"k 1\"") == 4);
  CHECK(step_of("prints \"tock\"") == -1);
  CHECK(step_of("wait begins with value -1") == 5);
  CHECK(step_of("`tick` is due from 200 ms") == 8);
  CHECK(step_of("`retry` is called, then `tick` is due") == 8);
  CHECK(step_of("start") == 0);
  CHECK(step_of("end") == 10);
}

TEST_CASE("a cue is found in a growing trace as soon as its step arrives") {
  const Trace whole = short_run();
  Trace growing;
  growing.events = whole.events;
  CueSearch search(parse_cue({"second time `tick` is due"}), {});
  while (!search.find(growing)) growing.records.push_back(whole.records.at(growing.records.size()));
  CHECK(growing.records.size() == 9);
}

TEST_CASE("a fact covers the steps after the question, up to the one that settles it") {
  CHECK(reading("callbacks", 3, 9) == "retry, tick");
  CHECK(reading("how often `tick` is called", 0, 9) == "2");
  CHECK(reading("whether `retry` is called", 0, 6) == "no");
  CHECK(reading("output", 0, 9) == "tick 1");
  CHECK(reading("next wait", 0, 1) == "100 ms");
  CHECK(reading("next wait", 1, 5) == "no limit");
  CHECK(reading("time", 0, 7) == "300 ms");
  CHECK(reading("exit status", 0, 10) == "3");
}

TEST_CASE("a claim is compared by its meaning, not its spelling") {
  CHECK(parse_claim(Unit::time, {"0.1s"}).holds(reading_of(Unit::time, 100'000)));
  CHECK(parse_claim(Unit::time, {"more than 1 s"}).holds(reading_of(Unit::time, no_limit)));
  CHECK(parse_claim(Unit::flags, {"timeout | EVLIST_INIT"}).holds(reading_of(Unit::flags, 0x81)));
  CHECK(parse_claim(Unit::conditions, {"0x02"}).holds(reading_of(Unit::conditions, 2)));
  CHECK(parse_claim(Unit::names, {"`a`,B"}).holds(reading_of({"a", "b"})));
  CHECK_FALSE(parse_claim(Unit::names, {"b, a"}).holds(reading_of({"a", "b"})));
  CHECK_FALSE(parse_claim(Unit::number, {"not 3"}).holds(reading_of(Unit::number, 3)));
  CHECK_THROWS_AS(parse_claim(Unit::flags, {"INIT|ACTIV"}), Mistake);
}

TEST_CASE("an answer is marked by its value, however that is shown") {
  const auto holds = [](std::string_view claim, Reading actual) {
    actual.text = "reworded";
    return parse_claim(actual.unit, {claim}).holds(actual);
  };
  CHECK(holds("yes", reading_of(Unit::yes_or_no, 3)));
  CHECK_FALSE(holds("no", reading_of(Unit::yes_or_no, 3)));
  CHECK(holds("no limit", reading_of(Unit::time, no_limit)));
  CHECK(holds("1.5 s", reading_of(Unit::time, 1'500'004)));
  CHECK_FALSE(holds("500 ms", reading_of(Unit::time, 500'004)));
  CHECK(holds("nothing", reading_of(Reading::Names{})));
  CHECK(holds("a, nothing", reading_of({"A", ""})));
  CHECK(holds("nothing", reading_of(Unit::conditions, 0)));
  CHECK_FALSE(parse_claim(Unit::yes_or_no, {"yes"}).holds(reading_of_text("yes")));
}
