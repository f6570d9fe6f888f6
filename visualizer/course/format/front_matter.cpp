#include "course/format/front_matter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "course/format/settings.h"
#include "course/queries/script.h"
#include "course/text/yaml_list.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// One key of the front matter, and the ways to read its value.
struct Entry {
  std::string key;
  YAML::Node node;
  int line = 0;

  [[noreturn]] void fail(std::string_view need) const {
    throw Mistake(line, fmt::format("\"{}\" needs {}.", key, need));
  }

  [[nodiscard]] Line text() const {
    if (!node.IsScalar()) fail("one value. Put it in 'quotes' if it holds a colon");
    return {trimmed(node.Scalar()), line};
  }

  [[nodiscard]] std::string string() const { return std::string(text().text); }

  [[nodiscard]] int number() const {
    const auto value = number_in(text().text);
    if (!value || *value < 1 || *value > INT32_MAX) fail("a whole number, 1 or more");
    return static_cast<int>(*value);
  }

  [[nodiscard]] bool truth() const {
    return choose(text(), {"false", "true", "no", "yes"}) % 2 == 1;
  }

  // A lone value counts as a list of one.
  [[nodiscard]] std::vector<Entry> items() const {
    if (node.IsNull()) return {};
    if (!node.IsSequence()) return {*this};
    std::vector<Entry> found;
    for (const YAML::Node& item : node) found.push_back({key, item, line_of(item)});
    return found;
  }

  [[nodiscard]] std::vector<std::string> strings() const {
    std::vector<std::string> found;
    for (const Entry& item : items()) found.push_back(item.string());
    return found;
  }

  [[nodiscard]] std::string list() const { return fmt::format("{}", fmt::join(strings(), ",")); }

  [[nodiscard]] std::vector<Entry> members(std::string_view example) const {
    if (!node.IsMap()) fail(fmt::format("lines such as \"{}\"", example));
    std::vector<Entry> found;
    for (const auto& member : node) {
      found.push_back({member.first.Scalar(), member.second, line_of(member.first)});
    }
    return found;
  }

  [[nodiscard]] fs::path file_in(const fs::path& folder) const {
    const fs::path name = fs::path(string()).lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == ".." || !fs::exists(folder / name)) {
      fail(fmt::format("a file in the lesson's folder, and \"{}\" is not there", string()));
    }
    return folder / name;
  }

  [[nodiscard]] std::vector<fs::path> files_in(const fs::path& folder) const {
    std::vector<fs::path> found;
    for (const Entry& item : items()) found.push_back(item.file_in(folder));
    return found;
  }
};

void read_goals(const Entry& entry, Lesson& lesson) {
  for (const Entry& goal : entry.items()) lesson.goals.push_back(parse_prose({{goal.text()}}));
}

void read_misconceptions(const Entry& entry, Lesson& lesson) {
  for (const Entry& item : entry.items()) lesson.misconceptions.push_back(item.number());
}

void read_environment(const Entry& entry, Lesson& lesson) {
  for (const Entry& variable : entry.members("EVENT_NOEPOLL: 1")) {
    lesson.run.environment.push_back(variable.key + "=" + variable.string());
  }
}

void read_script(const Entry& entry, Lesson& lesson) {
  std::vector<TimedAction>& script = lesson.run.script;
  std::int64_t sent = 0;
  for (const Entry& item : entry.items()) {
    for (const Entry& action : item.members("- at 300 ms: signal SIGINT")) {
      script.push_back(parse_timed_action({action.key, action.line}, action.text()));
      sent += std::ssize(script.back().action.text);
      if (sent > most_sent) throw Mistake(action.line, "a script sends at most 16 MiB. Send less.");
      if (script.size() > 1 && script.back().time < script[script.size() - 2].time) {
        throw Mistake(action.line, "this action is earlier than the one above. Put them in order.");
      }
    }
  }
}

void read_calls(const Entry& entry, Lesson& lesson) {
  lesson.run.watched_functions = entry.strings();
  if (lesson.run.watched_functions.size() > 24) entry.fail("at most 24 functions");
}

using FieldParser = void (*)(const Entry&, Lesson&);

const std::map<std::string, FieldParser>& field_parsers() {
  static const std::map<std::string, FieldParser> all = {
      {"format", [](const Entry&, Lesson&) {}},
      {"title", [](const Entry& entry, Lesson& lesson) { lesson.title = entry.string(); }},
      {"section", [](const Entry& entry, Lesson& lesson) { lesson.section = entry.string(); }},
      {"about", [](const Entry& entry, Lesson& lesson) { lesson.about = entry.string(); }},
      {"minutes", [](const Entry& entry, Lesson& lesson) { lesson.minutes = entry.number(); }},
      {"goals", read_goals},
      {"misconceptions", read_misconceptions},
      {"program", [](const Entry& entry,
                     Lesson& lesson) { lesson.run.program = entry.files_in(lesson.folder); }},
      {"trace", [](const Entry& entry,
                   Lesson& lesson) { lesson.saved_trace = entry.file_in(lesson.folder); }},
      {"files", [](const Entry& entry,
                   Lesson& lesson) { lesson.other_files = entry.files_in(lesson.folder); }},
      {"engine",
       [](const Entry& entry, Lesson& lesson) {
         const std::size_t chosen = choose(entry.text(), {"classic", "modern", "none"});
         lesson.uses_libevent = chosen < 2;
         if (lesson.uses_libevent) lesson.run.engine = static_cast<Engine>(chosen);
       }},
      {"clock",
       [](const Entry& entry, Lesson& lesson) {
         lesson.run.clock = static_cast<Clock>(choose(entry.text(), {"real", "virtual"}));
       }},
      {"arguments",
       [](const Entry& entry, Lesson& lesson) { lesson.run.arguments = entry.strings(); }},
      {"compiler_flags",
       [](const Entry& entry, Lesson& lesson) { lesson.run.compiler_flags = entry.strings(); }},
      {"environment", read_environment},
      {"script", read_script},
      {"calls", read_calls},
      {"max_steps",
       [](const Entry& entry, Lesson& lesson) { lesson.run.max_steps = entry.number(); }},
      {"refuse_monotonic_clock",
       [](const Entry& entry, Lesson& lesson) {
         lesson.run.refuse_monotonic_clock = entry.truth();
       }},
      {"fail_allocation",
       [](const Entry& entry, Lesson& lesson) { lesson.run.failing_allocation = entry.number(); }},
      {"panels", [](const Entry& entry,
                    Lesson& lesson) { lesson.panels = parse_panels({entry.list(), entry.line}); }},
      {"fold", [](const Entry& entry,
                  Lesson& lesson) { lesson.folding = parse_folding({entry.list(), entry.line}); }},
  };
  return all;
}

std::vector<Entry> entries_in(Lines lines) {
  const int first = lines.front().number;
  try {
    // The blank lines make YAML's line numbers those of the file.
    const YAML::Node root = YAML::Load(std::string(first - 1, '\n') + joined(lines));
    std::vector<Entry> entries = Entry{"---", root, first}.members("title: A first timer");
    for (Entry& entry : entries) entry.key = lower_case(entry.key);
    return entries;
  } catch (const YAML::Exception& failure) {
    throw Mistake(std::clamp(failure.mark.line + 1, first, lines.back().number),
                  fmt::format("the settings are not valid YAML ({}). Indent with spaces, and put a "
                              "value in 'quotes' if it holds a colon or begins with a backtick.",
                              failure.msg));
  }
}

// Comes first, since a newer format may well have keys that are unknown here.
void require_known_format(const std::vector<Entry>& entries, int first_line) {
  const auto format = std::ranges::find(entries, "format", &Entry::key);
  if (format == entries.end()) throw Mistake(first_line, "add \"format: 1\" to the settings.");
  if (format->number() > lesson_format) {
    throw Mistake(format->line,
                  fmt::format("this lesson is in format {}, and this loopscope reads up to format "
                              "{}. Update loopscope.",
                              format->number(), lesson_format));
  }
}

void read_entries(const std::vector<Entry>& entries, Lesson& lesson) {
  std::vector<std::string> keys;
  for (const auto& [key, reader] : field_parsers()) keys.push_back(key);
  std::set<std::string> seen;
  for (const Entry& entry : entries) {
    if (!field_parsers().contains(entry.key)) {
      throw Mistake(entry.line, fmt::format("\"{}\" is not a setting. {}", entry.key,
                                            suggestion(entry.key, keys)));
    }
    if (!seen.insert(entry.key).second) {
      throw Mistake(entry.line, fmt::format("\"{}\" is given twice. Remove one.", entry.key));
    }
    field_parsers().at(entry.key)(entry, lesson);
  }
}

void settle_program(Lesson& lesson, int first_line) {
  std::vector<fs::path>& program = lesson.run.program;
  if (!lesson.saved_trace.empty()) return;
  for (const char* name : {"program.c", "program.cpp"}) {
    if (program.empty() && fs::exists(lesson.folder / name)) program = {lesson.folder / name};
  }
  if (program.empty()) {
    throw Mistake(first_line,
                  R"(there is no program.c. Add one, or name the "program" or a saved "trace".)");
  }
}

}  // namespace

void read_front_matter(Lines lines, Lesson& lesson) {
  lesson.run.engine = Engine::classic;
  lesson.run.clock = Clock::virtual_time;
  lesson.run.max_steps = 200'000;

  const int first_line = lines.front().number;
  const std::vector<Entry> entries = entries_in(lines);
  require_known_format(entries, first_line);
  read_entries(entries, lesson);
  if (lesson.title.empty()) throw Mistake(first_line, "add a \"title\" to the settings.");
  settle_program(lesson, first_line);
}

}  // namespace loopscope
