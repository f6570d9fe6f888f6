#include "course/exercise/scenario_plan.h"

#include <algorithm>

#include "course/format/settings.h"
#include "course/queries/script.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// "let NAME be VALUE". A name that is defined again keeps its place, so later ones follow it.
void add_definition(Line line, ScenarioPlan& plan) {
  const std::size_t verb = lower_case(line.text).find(" be ", 3);
  const std::string name = lower_case(trimmed(line.text.substr(3, verb - 3)));
  if (verb == std::string::npos || name.empty() || name.find(' ') != std::string::npos)
    throw Mistake(line.number, "write \"- let NAME be VALUE\", with a name of one word.");
  const Line value{line.text.substr(verb + 4), line.number};
  for (auto& [known, former] : plan.definitions) {
    if (known != name) continue;
    former = value;
    return;
  }
  plan.definitions.emplace_back(name, value);
}

std::vector<TimedAction> script_of(Lines lines, const Variables& variables) {
  std::vector<TimedAction> script;
  std::int64_t sent = 0;
  for (const Line& line : lines) {
    const std::string expanded = variables.expand(line);
    const std::string_view text = expanded;
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos)
      throw Mistake(line.number, R"(write "- at 1 s: ACTION", or "- let NAME be VALUE".)");
    script.push_back(parse_timed_action({text.substr(0, colon), line.number},
                                        {text.substr(colon + 1), line.number}));
    sent += std::ssize(script.back().action.text);
    if (sent > most_sent) throw Mistake(line.number, "a script sends at most 16 MiB. Send less.");
  }
  return script;
}

void add_words(std::string_view text, std::set<std::string>& words) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(" \t,{}"), text.size());
    words.insert(lower_case(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

}  // namespace

ScenarioPlan ScenarioPlan::followed_by(Part part) const {
  ScenarioPlan plan = *this;
  plan.title = trimmed(part.head.text);
  if (plan.title.empty()) throw Mistake(part.head.number, "after the colon, name the scenario.");
  const Settings settings(part.body, {"runs", "seed", "arguments", "longer_sleeps"});
  const auto number = [&](const std::string& key, std::int64_t most) {
    const Line line = settings.find(key).value_or(Line{"1"});
    const std::int64_t value = number_in(line.text).value_or(0);
    if (value < 1 || value > most)
      throw Mistake(line.number, "write a whole number from 1 to " + number_text(most) + ".");
    return value;
  };
  plan.runs = static_cast<int>(number("runs", 20));
  plan.seed = number("seed", INT32_MAX);
  for (const unsigned char letter : plan.title) plan.seed = plan.seed * 31 + letter;
  if (const auto line = settings.find("arguments")) plan.arguments = line;
  if (const auto line = settings.find("longer_sleeps")) plan.longer_sleeps = line;

  std::vector<Line> actions;
  for (const Line& line : part.body) {
    const std::string_view text = trimmed(line.text);
    if (text.empty()) continue;
    if (!text.starts_with("- ") && !text.starts_with("* "))
      throw Mistake(line.number, R"(in a scenario, begin each line with "- at" or "- let".)");
    const Line item{trimmed(text.substr(2)), line.number};
    if (lower_case(item.text).starts_with("let ")) {
      add_definition(item, plan);
    } else {
      actions.push_back(item);
    }
  }
  if (!actions.empty()) plan.script = actions;
  return plan;
}

std::set<std::string> ScenarioPlan::names_in_use() const {
  std::set<std::string> names;
  for (const Line& line : script) add_words(line.text, names);
  for (const std::optional<Line>& line : {arguments, longer_sleeps})
    add_words(line.value_or(Line{}).text, names);
  // A value is made only of earlier ones.
  for (auto one = definitions.rbegin(); one != definitions.rend(); ++one) {
    if (names.contains(one->first)) add_words(one->second.text, names);
  }
  return names;
}

Variables ScenarioPlan::draw(int run, RunSpec& spec) const {
  SeededRandom random(seed * 31 + run);
  Variables variables;
  for (const auto& [name, value] : definitions) variables.define(name, value, random);
  if (!script.empty()) spec.script = script_of(script, variables);
  if (arguments) {
    const std::string text = variables.expand(*arguments);
    spec.arguments.clear();
    for (Phrase words({text, arguments->number}); !words.done();)
      spec.arguments.push_back(words.expect_word("an argument"));
  }
  if (longer_sleeps) {
    const std::string text = variables.expand(*longer_sleeps);
    Phrase phrase({text, longer_sleeps->number});
    spec.longer_sleeps = phrase.expect_time();
    phrase.expect_end();
  }
  return variables;
}

}  // namespace loopscope
