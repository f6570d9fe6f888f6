#include "course/exercise/expectation.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/format/settings.h"
#include "course/queries/script.h"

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

void read_subject(const Settings& settings, Expectation& check) {
  const std::array keys{"at", "each", "never", "client"};
  if (std::ranges::count_if(keys, [&](auto key) { return settings.find(key).has_value(); }) != 1) {
    throw Mistake(check.line,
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
  check.cue = parse_check_cue(subject);
  if (check.cue.legs.empty()) throw Mistake(subject.number, "say what happens in the step.");
  if (check.kind == Expectation::Kind::each &&
      (check.cue.legs.size() > 1 || check.cue.legs[0].count > 1)) {
    throw Mistake(subject.number, R"("each" takes no ordinal and no "then". Use "after:".)");
  }
}

void read_bytes(std::optional<Line> bytes, Expectation& check) {
  if (bytes.has_value() != (check.kind == Expectation::Kind::client)) {
    throw Mistake(check.line, R"("client:" and "receives:" go together.)");
  }
  if (!bytes) return;
  Phrase phrase(*bytes);
  do {
    check.bytes += expect_message(phrase);
  } while (phrase.take("then"));
  phrase.expect_end();
}

void read_fact(std::optional<Line> fact, std::optional<Line> values, Expectation& check) {
  if (!fact && !values && check.kind != Expectation::Kind::each) return;
  if (!fact || !values ||
      (check.kind != Expectation::Kind::at && check.kind != Expectation::Kind::each)) {
    throw Mistake(check.line, R"("fact:" and "is:" go together, with "at:" or "each:".)");
  }
  check.fact = parse_fact(*fact);
  if (!check.fact->own_moment.empty()) {
    throw Mistake(fact->number, fmt::format("\"{}\" has a step of its own. Name the step with "
                                            "\"at:\", and give a fact of that step.",
                                            fact->text));
  }
  const bool is_list = check.kind == Expectation::Kind::each && check.fact->unit != Unit::text;
  for (std::string_view rest = values->text; !rest.empty();) {
    const std::string_view one = rest.substr(0, is_list ? rest.find(';') : rest.size());
    rest.remove_prefix(std::min(one.size() + 1, rest.size()));
    check.values.push_back(
        {parse_claim(check.fact->unit, {one, values->number}), std::string(trimmed(one))});
  }
  if (check.values.empty()) throw Mistake(values->number, "write the value that is expected.");
}

}  // namespace

Expectation parse_expectation(Part part) {
  Expectation check{.title = parse_prose({{part.head}}), .line = part.head.number};
  if (check.title.empty()) throw Mistake(check.line, "after the colon, say what is expected.");
  const Settings settings(part.body, {"at", "each", "never", "client", "receives", "after",
                                      "before", "by", "fact", "is"});
  read_subject(settings, check);
  read_bytes(settings.find("receives"), check);
  read_fact(settings.find("fact"), settings.find("is"), check);
  if (const auto after = settings.find("after")) check.after = parse_check_cue(*after);
  if (const auto before = settings.find("before")) check.before = parse_check_cue(*before);
  if (const auto by = settings.find("by")) {
    Phrase phrase(*by);
    check.by = phrase.expect_time();
    phrase.expect_end();
  }
  check.advice = parse_prose(part.body);
  return check;
}

}  // namespace loopscope
