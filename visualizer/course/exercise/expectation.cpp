#include "course/exercise/expectation.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/exercise/holdings.h"
#include "course/format/settings.h"
#include "course/queries/script.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// event_once wraps a callback in one of the library's, and that must not count as a second call.
Cue parse_check_cue(Line line) {
  Cue cue = parse_cue(line);
  for (Cue::Leg& leg : cue.legs) {
    if (leg.pattern.kinds.size() == 1) continue;
    std::erase(leg.pattern.kinds, Step::library_callback);
    std::erase(leg.pattern.kinds, Step::library_callback_returned);
  }
  return cue;
}

const std::vector<std::string> check_keys{
    "at", "each", "never", "client",  "receives", "after",    "before", "since", "by",
    "in", "fact", "is",    "outside", "from",     "not_from", "times",  "points"};

// A check's settings, with a scenario's values put in.
class ExpandedSettings {
 public:
  ExpandedSettings(Part part, const Variables& variables) : line(part.head.number) {
    const Settings settings(part.body, check_keys);
    for (const std::string& key : check_keys) {
      if (const auto value = settings.find(key))
        values_[key] = {variables.expand(*value), value->number};
    }
  }

  [[nodiscard]] std::optional<Line> find(const std::string& key) const {
    const auto found = values_.find(key);
    if (found == values_.end()) return std::nullopt;
    return Line{found->second.first, found->second.second};
  }

  [[nodiscard]] std::optional<Micros> time(const std::string& key) const {
    const std::optional<Line> value = find(key);
    if (!value) return std::nullopt;
    Phrase phrase(*value);
    const Micros found = phrase.expect_time();
    phrase.expect_end();
    return found;
  }

  int line;

 private:
  std::map<std::string, std::pair<std::string, int>> values_;
};

bool read_special_subject(Line line, Expectation& check) {
  using enum Expectation::Subject;
  Phrase phrase(line);
  if (const std::optional<std::string> name = phrase.take_name()) {
    if (!phrase.take("runs")) return false;
    check.subject = function_runs;
    check.function = *name;
  } else if (phrase.take("loop is held up")) {
    check.subject = held_up;
  } else if (phrase.take("a timer wakes loop")) {
    check.subject = timer_wakes;
  } else if (phrase.take("another thread changes base without a lock")) {
    check.subject = unlocked_change;
  } else if (phrase.take("a descriptor is watched by level")) {
    check.subject = level_watch;
  } else {
    return false;
  }
  phrase.expect_end();
  return true;
}

void read_subject(const ExpandedSettings& settings, Expectation& check) {
  const std::array keys{"at", "each", "never", "client"};
  if (std::ranges::count_if(keys, [&](auto key) { return settings.find(key).has_value(); }) != 1) {
    throw Mistake(settings.line,
                  "below this, give one of \"at:\", \"each:\", \"never:\" or \"client:\".");
  }
  const auto key =
      std::ranges::find_if(keys, [&](auto one) { return settings.find(one).has_value(); });
  check.kind = static_cast<Expectation::Kind>(key - keys.begin());
  const Line subject = *settings.find(*key);
  if (check.kind == Expectation::Kind::client) {
    check.client = Phrase(subject).expect_word("a client's name");
    return;
  }
  if (read_special_subject(subject, check)) return;
  check.cue = parse_check_cue(subject);
  if (check.cue.legs.empty()) throw Mistake(subject.number, "say what happens in the step.");
  if (check.kind == Expectation::Kind::each &&
      (check.cue.legs.size() > 1 || check.cue.legs[0].count > 1)) {
    throw Mistake(subject.number, R"("each" takes no ordinal and no "then". Use "after:".)");
  }
}

void read_bytes(const ExpandedSettings& settings, Expectation& check) {
  const std::optional<Line> bytes = settings.find("receives");
  if (bytes.has_value() != (check.kind == Expectation::Kind::client)) {
    throw Mistake(settings.line, R"("client:" and "receives:" go together.)");
  }
  if (!bytes) return;
  Phrase phrase(*bytes);
  do {
    check.bytes += expect_message(phrase);
  } while (phrase.take("then"));
  phrase.expect_end();
}

std::vector<std::string_view> split_at_semicolons(std::string_view rest) {
  std::vector<std::string_view> items;
  while (!rest.empty()) {
    const std::string_view one = rest.substr(0, rest.find(';'));
    rest.remove_prefix(std::min(one.size() + 1, rest.size()));
    items.push_back(trimmed(one));
  }
  return items;
}

void read_times(std::optional<Line> times, Expectation& check) {
  if (!times) return;
  if (check.kind != Expectation::Kind::each || times->text.empty())
    throw Mistake(times->number, R"("times:" goes with "each:", and lists times or says never.)");
  check.times.emplace();
  if (same_ignoring_case(times->text, "never")) return;
  for (const std::string_view item : split_at_semicolons(times->text)) {
    Phrase phrase({item, times->number});
    const Micros first = phrase.expect_time();
    check.times->push_back({first, phrase.take("to") ? phrase.expect_time() : first});
    phrase.expect_end();
  }
}

std::optional<Expectation::Caller> read_caller(std::optional<Line> line, Expectation& check) {
  using enum Expectation::Caller;
  if (!line) return std::nullopt;
  if (check.kind != Expectation::Kind::at && check.kind != Expectation::Kind::each)
    throw Mistake(line->number, R"(this goes with "at:" or "each:".)");
  if (const auto name = Phrase(*line).take_name()) {
    if (!check.caller_name.empty()) throw Mistake(line->number, "name only one callback.");
    check.caller_name = *name;
    return named;
  }
  return static_cast<Expectation::Caller>(choose(*line, {"the loop", "a timer", "a signal"}));
}

void read_fact(const ExpandedSettings& settings, Expectation& check) {
  const std::optional<Line> fact = settings.find("fact");
  const std::optional<Line> values = settings.find("is");
  const bool says_enough =
      check.kind != Expectation::Kind::each || check.times || check.from || check.not_from;
  if (!fact && !values && says_enough) return;
  if (!fact || !values ||
      (check.kind != Expectation::Kind::at && check.kind != Expectation::Kind::each)) {
    throw Mistake(settings.line, R"("fact:" and "is:" go together, with "at:" or "each:".)");
  }
  check.fact = holdings_fact(*fact);
  if (!check.fact) check.fact = parse_fact(*fact);
  if (!check.fact->own_moment.empty()) {
    throw Mistake(fact->number, fmt::format("\"{}\" has a step of its own. Name the step with "
                                            "\"at:\", and give a fact of that step.",
                                            fact->text));
  }
  if (values->text.empty()) throw Mistake(values->number, "write the value that is expected.");
  const bool is_list = check.kind == Expectation::Kind::each && check.fact->unit != Unit::text;
  for (const std::string_view one :
       is_list ? split_at_semicolons(values->text) : std::vector{values->text}) {
    check.values.push_back(
        {parse_claim(check.fact->unit, {one, values->number}), std::string(one)});
  }
}

}  // namespace

Check parse_check(Part part) {
  Check check{.title = parse_prose({{part.head}}), .line = part.head.number};
  if (check.title.empty()) throw Mistake(check.line, "after the colon, say what is expected.");
  const Settings settings(part.body, check_keys);
  check.advice = parse_prose(part.body);
  const bool holds_nothing = holdings_fact(settings.find("fact").value_or(Line{})) &&
                             settings.find("is").value_or(Line{}).text == "0";
  check.forbids = settings.find("never") || holds_nothing;
  for (const std::string_view title :
       split_at_semicolons(settings.find("in").value_or(Line{}).text))
    check.scenarios.emplace_back(title);
  if (const auto points = settings.find("points")) {
    const std::int64_t number = number_in(points->text).value_or(-1);
    if (number < 0 || number > 1000)
      throw Mistake(points->number, "points are a whole number from 0 to 1,000.");
    check.points = static_cast<int>(number);
  }
  return check;
}

Expectation parse_expectation(Part part, const Variables& variables) {
  const ExpandedSettings settings(part, variables);
  Expectation check{.since = settings.time("since"), .by = settings.time("by")};
  read_subject(settings, check);
  read_bytes(settings, check);
  read_times(settings.find("times"), check);
  check.from = read_caller(settings.find("from"), check);
  check.not_from = read_caller(settings.find("not_from"), check);
  read_fact(settings, check);
  if (const auto after = settings.find("after")) check.after = parse_check_cue(*after);
  if (const auto before = settings.find("before")) check.before = parse_check_cue(*before);
  if (const auto name = settings.find("outside"))
    check.outside = Phrase(*name).expect_word("a function's name");
  for (const char* key : {"at", "each", "never", "after", "before", "fact"}) {
    const std::string text = lower_case(settings.find(key).value_or(Line{}).text);
    for (const char* words : {"block_allocated", "block_freed", "blocks held", "bytes held"})
      check.needs_memory_steps |= text.find(words) != std::string::npos;
  }
  return check;
}

}  // namespace loopscope
