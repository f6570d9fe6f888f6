#include "course/queries/fact.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/queries/plot_facts.h"
#include "course/queries/world_facts.h"
#include "trace/words.h"

namespace loopscope {
namespace {

template <typename Subject>
struct Field {
  std::string_view words;
  Unit unit;
  std::int64_t (*read)(const Subject&);
};

using Value = std::int64_t;

const BaseState& base_of(const Moment& now) {
  return now.state.base(now.state.stepping);
}

const auto event_fields = std::to_array<Field<EventState>>({
    {"flags", Unit::flags, [](const auto& event) -> Value { return event.ev_flags; }},
    {"ev_flags", Unit::flags, [](const auto& event) -> Value { return event.ev_flags; }},
    {"ev_events", Unit::conditions, [](const auto& event) -> Value { return event.ev_events; }},
    {"ev_res", Unit::conditions, [](const auto& event) -> Value { return event.ev_res; }},
    {"ev_ncalls", Unit::number, [](const auto& event) -> Value { return event.ev_ncalls; }},
    {"ev_pncalls", Unit::yes_or_no, [](const auto& event) -> Value { return event.ev_pncalls; }},
    {"ev_pri", Unit::number, [](const auto& event) -> Value { return event.ev_pri; }},
    {"ev_fd", Unit::number, [](const auto& event) -> Value { return event.ev_fd; }},
    {"slot", Unit::number, [](const auto& event) -> Value { return event.min_heap_idx; }},
});

const auto base_fields = std::to_array<Field<BaseState>>({
    {"heap size", Unit::number,
     [](const auto& base) -> Value { return std::ssize(base.timeheap.slots); }},
    {"heap capacity", Unit::number,
     [](const auto& base) -> Value { return base.timeheap.capacity; }},
    {"event_count", Unit::number, [](const auto& base) -> Value { return base.event_count; }},
    {"event_count_active", Unit::number,
     [](const auto& base) -> Value { return base.event_count_active; }},
    {"iteration", Unit::number, [](const auto& base) -> Value { return base.loop.iteration; }},
    {"bytes in the pair", Unit::number, [](const auto& base) -> Value { return base.sig.bytes; }},
    {"evsignal_caught", Unit::yes_or_no,
     [](const auto& base) -> Value { return base.sig.evsignal_caught; }},
    {"ev_signal_added", Unit::yes_or_no,
     [](const auto& base) -> Value { return base.sig.ev_signal_added; }},
});

const auto step_fields = std::to_array<Field<Record>>({
    {"time", Unit::time, [](const auto& step) -> Value { return step.time_us; }},
    {"value as a time", Unit::time, [](const auto& step) -> Value { return step.value; }},
    {"value", Unit::number, [](const auto& step) -> Value { return step.value; }},
    {"index", Unit::number, [](const auto& step) -> Value { return step.index; }},
    {"conditions", Unit::conditions, [](const auto& step) -> Value { return step.index; }},
    {"thread", Unit::number, [](const auto& step) { return static_cast<Value>(step.thread); }},
});

Fact quantity(Unit unit, std::function<Value(const Evidence&)> read) {
  return {unit, [unit, read = std::move(read)](const Evidence& evidence) {
            return reading_of(unit, read(evidence));
          }};
}

Fact events(std::function<std::vector<EventId>(const Evidence&)> read) {
  return {Unit::names, [read = std::move(read)](const Evidence& evidence) {
            std::vector<std::string> names;
            for (const EventId id : read(evidence)) {
              names.push_back(id == EventId::none ? "" : evidence.now.name(id));
            }
            return reading_of(names);
          }};
}

Fact settled_by(std::string cue, Fact fact) {
  fact.own_moment = std::move(cue);
  return fact;
}

Fact about(std::string event, Fact fact) {
  fact.event = std::move(event);
  return fact;
}

std::vector<EventId> callbacks_made(const Evidence& evidence) {
  std::vector<EventId> called;
  for (const Record& record : evidence.since) {
    if (record.kind == Step::callback) called.push_back(record.event());
  }
  return called;
}

Reading output_printed(const Evidence& evidence) {
  std::string text;
  for (const Record& record : evidence.since) {
    if (record.kind != Step::output) continue;
    text += evidence.now.trace.texts[static_cast<std::size_t>(record.value)];
  }
  return reading_of_text(text);
}

Value step_value(const Evidence& evidence) {
  return evidence.now.record.value;
}

std::optional<Fact> take_next_thing(Phrase& phrase) {
  if (phrase.take("exit status")) return settled_by("end", quantity(Unit::number, step_value));
  if (!phrase.take("next")) return std::nullopt;
  if (phrase.take("output")) return settled_by("prints", {Unit::text, output_printed});
  if (phrase.take("wait")) {
    return settled_by("wait begins", quantity(Unit::time, [](const Evidence& evidence) {
                        return step_value(evidence) < 0 ? no_limit : step_value(evidence);
                      }));
  }
  const Value count = phrase.take_number().value_or(1);
  if (count < 1 || (!phrase.take("callback") && !phrase.take("callbacks"))) {
    phrase.fail("Write next callback, next 3 callbacks, next wait or next output.");
  }
  return settled_by(fmt::format("{}th next callback", count), events(callbacks_made));
}

std::optional<Fact> take_stretch(Phrase& phrase) {
  if (phrase.take("callbacks")) return events(callbacks_made);
  if (phrase.take("output")) return Fact{Unit::text, output_printed};
  const bool counted = phrase.take("how often");
  if (!counted && !phrase.take("whether")) return std::nullopt;
  const Pattern pattern = parse_pattern(phrase);
  return about(pattern.event,
               quantity(counted ? Unit::number : Unit::yes_or_no, [pattern](const Evidence& seen) {
                 return std::ranges::count_if(seen.since, [&](const Record& record) {
                   return pattern.matches(seen.now.trace, record);
                 });
               }));
}

std::optional<Fact> take_event_field(Phrase& phrase) {
  const auto of_event = [&](Unit unit, auto read) {
    const std::string name = phrase.expect_word("an event's name");
    return about(name, quantity(unit, [name, read](const Evidence& evidence) {
                   const Moment& now = evidence.now;
                   return read(now.state.event(event_named(now.trace, name)), now.state);
                 }));
  };
  if (phrase.take("deadline of")) {
    return of_event(Unit::time, [](const EventState& event, const State& state) {
      return state.base(event.ev_base).since_start(event.ev_timeout).count();
    });
  }
  for (const auto& field : event_fields) {
    if (!phrase.take(fmt::format("{} of", field.words))) continue;
    return of_event(field.unit,
                    [&field](const EventState& event, const State&) { return field.read(event); });
  }
  return std::nullopt;
}

std::optional<Fact> take_number_field(Phrase& phrase) {
  for (const auto& field : base_fields) {
    if (!phrase.take(field.words)) continue;
    return quantity(field.unit,
                    [&field](const Evidence& seen) { return field.read(base_of(seen.now)); });
  }
  for (const auto& field : step_fields) {
    if (!phrase.take(field.words)) continue;
    return quantity(field.unit,
                    [&field](const Evidence& seen) { return field.read(seen.now.record); });
  }
  if (!phrase.take("evsigcaught of")) return std::nullopt;
  return quantity(Unit::number, [number = phrase.expect_signal()](const Evidence& evidence) {
    const auto& signals = base_of(evidence.now).sig.signals;
    return signals.contains(number) ? signals.at(number).caught : 0;
  });
}

template <typename Entry>
Entry entry_or_empty(const std::vector<Entry>& table, Value index) {
  return index >= 0 && index < std::ssize(table) ? table[static_cast<std::size_t>(index)] : Entry{};
}

std::optional<Fact> take_members(Phrase& phrase) {
  if (phrase.take("event")) {
    return events([](const Evidence& seen) { return std::vector{seen.now.record.event()}; });
  }
  if (phrase.take("heap slot")) {
    return events([slot = phrase.expect_number()](const Evidence& seen) {
      return std::vector{entry_or_empty(base_of(seen.now).timeheap.slots, slot)};
    });
  }
  if (phrase.take("heap")) {
    return events([](const Evidence& seen) { return base_of(seen.now).timeheap.slots; });
  }
  if (phrase.take("queue")) {
    return events([priority = phrase.expect_number()](const Evidence& seen) {
      return seen.now.state.members(entry_or_empty(base_of(seen.now).activequeues, priority),
                                    Chain::active);
    });
  }
  if (!phrase.take("eventqueue")) return std::nullopt;
  return events([](const Evidence& seen) {
    return seen.now.state.members(base_of(seen.now).eventqueue, Chain::inserted);
  });
}

}  // namespace

Fact parse_fact(Line line) {
  Phrase phrase(line);
  for (const auto take : {take_next_thing, take_stretch, take_event_field, take_world_fact,
                          take_plot_fact, take_number_field, take_members}) {
    std::optional<Fact> fact = take(phrase);
    if (!fact) continue;
    phrase.expect_end();
    fact->text = trimmed(line.text);
    fact->line = line.number;
    return *fact;
  }
  phrase.fail(
      "Some facts are: next callback, next wait, heap slot 0, queue 1, flags of `tick`, "
      "how often `tick` is called. docs/lessons.md has them all.");
}

}  // namespace loopscope
