#include "course/queries/cue.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/queries/verbs.h"
#include "model/world/queries.h"
#include "trace/io_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

bool answers_to(const Identity& event, std::string_view name) {
  return same_ignoring_case(event.name, name) || same_ignoring_case(event.callback, name);
}

bool inside(const Trace& trace, const Record& record, std::string_view function) {
  for (PlaceId id = record.place; id != PlaceId::none; id = trace.place(id).caller) {
    if (same_ignoring_case(trace.place(id).function, function)) return true;
  }
  return false;
}

bool is_that_happening(const Pattern& pattern, const Trace& trace, const Record& record) {
  if (record.kind == Step::client_received || record.kind == Step::client_saw_close)
    return same_ignoring_case(trace.texts[static_cast<std::size_t>(record.index)], pattern.client);
  if (record.kind != Step::outside_action) return false;
  const Action& action = trace.actions[static_cast<std::size_t>(record.value)].action;
  return pattern.action.value_or(action.kind) == action.kind &&
         (pattern.client.empty() || same_ignoring_case(action.client, pattern.client));
}

bool fails_with(const Record& record, std::string_view error) {
  const std::int64_t result = call_result(record).value_or(0);
  return result < 0 && same_ignoring_case(error_name(-(result % 4096)), error);
}

bool has_short_count(const Record& record) {
  const IoCall call = IoCall::unpacked(record.value);
  return (record.kind == Step::io_read || record.kind == Step::io_write) && call.result > 0 &&
         call.result < call.asked;
}

bool take_qualifier(Phrase& phrase, Pattern& pattern) {
  if (phrase.take("in")) {
    pattern.function = phrase.expect_word("a function's name");
  } else if (phrase.take("of") || phrase.take("for")) {
    pattern.event = phrase.expect_word("an event's name");
  } else if (phrase.take("with value")) {
    pattern.value = phrase.expect_number();
  } else if (phrase.take("with index") || phrase.take("on fd")) {
    pattern.index = phrase.expect_number();
  } else if (phrase.take("with error")) {
    pattern.error = phrase.expect_word("an error's name, such as EAGAIN");
  } else if (phrase.take("with a short count")) {
    pattern.is_short = true;
  } else if (phrase.take("on thread")) {
    pattern.thread = phrase.expect_number();
  } else if (phrase.take("from")) {
    pattern.not_before = phrase.expect_time();
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool Pattern::matches(const Trace& trace, const Record& record) const {
  if (!kinds.empty() && std::ranges::find(kinds, record.kind) == kinds.end()) return false;
  if (value.value_or(record.value) != record.value) return false;
  if (index.value_or(record.index) != record.index) return false;
  if (thread && *thread != static_cast<std::int64_t>(record.thread)) return false;
  if (not_before && record.time() < *not_before) return false;
  if (!event.empty() && !answers_to(trace.subject(record), event)) return false;
  if ((action || !client.empty()) && !is_that_happening(*this, trace, record)) return false;
  if ((!error.empty() && !fails_with(record, error)) || (is_short && !has_short_count(record)))
    return false;
  if (!function.empty() && !inside(trace, record, function)) return false;
  return printed.empty() ||
         trace.texts[static_cast<std::size_t>(record.value)].find(printed) != std::string::npos;
}

Pattern parse_pattern(Phrase& phrase) {
  Pattern pattern;
  pattern.event = phrase.take_name().value_or("");
  bool understood = take_verb(phrase, pattern);
  while (take_qualifier(phrase, pattern)) understood = true;
  if (!understood) phrase.fail(verb_advice(phrase.rest()));
  return pattern;
}

Cue parse_cue(Line line) {
  Cue cue{.text = std::string(trimmed(line.text)), .line = line.number};
  Phrase phrase(line);
  if (phrase.take("same step")) {
    phrase.expect_end();
    return cue;
  }
  do {
    if (phrase.take("last")) {
      phrase.fail("A live run cannot know which time is the last. Count instead: \"third time\".");
    }
    const std::optional<int> ordinal = phrase.take_ordinal();
    const bool relative = phrase.take("next");
    if (ordinal || relative) phrase.take("time");
    if (cue.legs.empty()) cue.from_start = ordinal && !relative;
    cue.legs.push_back({parse_pattern(phrase), ordinal.value_or(1)});
  } while (phrase.take("then"));
  phrase.expect_end();
  return cue;
}

CueSearch::CueSearch(Cue cue, std::optional<StepIndex> previous)
    : cue_(std::move(cue)),
      previous_(previous.value_or(0)),
      next_(previous && !cue_.from_start ? *previous + 1 : 0) {}

std::optional<StepIndex> CueSearch::find(const Trace& trace) {
  if (trace.records.empty()) return std::nullopt;
  if (cue_.legs.empty()) return previous_;
  while (leg_ < cue_.legs.size() && next_ < trace.records.size()) {
    const auto& [pattern, count] = cue_.legs[leg_];
    if (pattern.matches(trace, trace.records[next_++]) && ++seen_ == count) {
      ++leg_;
      seen_ = 0;
    }
  }
  if (leg_ == cue_.legs.size()) return next_ - 1;
  // A run that was stopped has no step of its own for its end.
  const bool wants_end = cue_.legs.back().pattern.kinds == std::vector{Step::program_ended};
  if (wants_end && trace.ending && leg_ + 1 == cue_.legs.size()) return trace.records.size() - 1;
  return std::nullopt;
}

std::string CueSearch::shortfall(const Trace& trace) const {
  if (leg_ >= cue_.legs.size()) return "the run has no steps.";
  const Pattern& pattern = cue_.legs[leg_].pattern;
  if (!pattern.event.empty()) {
    if (auto complaint = unknown_event(trace, pattern.event)) return *complaint;
  }
  const std::string part = cue_.legs.size() > 1 ? fmt::format("part {} of it", leg_ + 1) : "that";
  const std::string span = leg_ > 0          ? "after the part before"
                           : cue_.from_start ? "in the whole run"
                                             : fmt::format("after step {}", previous_);
  return fmt::format("{} happens {} {}. `loopscope steps` lists what does happen.", part,
                     count_text(seen_, "time"), span);
}

EventId event_named(const Trace& trace, std::string_view name) {
  for (std::size_t id = 1; id < trace.events.size(); ++id) {
    if (same_ignoring_case(trace.events[id].name, name)) return static_cast<EventId>(id);
  }
  for (const IdentityChange& change : trace.identity_changes()) {
    if (same_ignoring_case(change.identity.name, name)) return change.thing.event();
  }
  return EventId::none;
}

std::optional<std::string> unknown_event(const Trace& trace, std::string_view name) {
  std::vector<const Identity*> known;
  for (const auto* table : {&trace.events, &trace.objects}) {
    for (const Identity& identity : std::span(*table).subspan(1)) known.push_back(&identity);
  }
  for (const IdentityChange& change : trace.identity_changes()) known.push_back(&change.identity);

  std::vector<std::string> names;
  for (const Identity* identity : known) {
    if (answers_to(*identity, name)) return std::nullopt;
    names.push_back(identity->name);
  }
  return fmt::format("the run has no event named \"{}\". {}", name, suggestion(name, names));
}

}  // namespace loopscope
