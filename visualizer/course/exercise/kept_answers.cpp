#include "course/exercise/kept_answers.h"

#include <set>

#include "course/format/settings.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// So that a change need not repeat the indentation.
std::string without_indents(const std::string& source) {
  std::string text;
  for (const Line& line : split_lines(source)) text.append(trimmed(line.text)).append("\n");
  return text;
}

struct Substitution {
  std::string from;
  std::string to;
  int line = 0;
};

std::vector<Substitution> substitutions_in(Lines lines) {
  std::vector<Substitution> all;
  char previous = ' ';
  for (const Line& line : lines) {
    const char mark = line.text.empty() ? ' ' : line.text.front();
    if (mark == '-' && previous != '-') all.push_back({.line = line.number});
    if (mark == '+' && previous != '-' && previous != '+')
      throw Mistake(line.number, R"(above this, say with "-" what it replaces.)");
    if (mark == '-' || mark == '+') {
      std::string& text = mark == '-' ? all.back().from : all.back().to;
      text.append(mark == previous ? "\n" : "").append(trimmed(line.text.substr(1)));
    }
    previous = mark;
  }
  return all;
}

std::optional<std::set<std::int64_t>> stage_numbers(std::optional<Line> list,
                                                    const Exercise& exercise) {
  if (!list) return std::nullopt;
  std::set<std::int64_t> numbers;
  Phrase phrase(*list);
  if (phrase.take("none")) phrase.expect_end();
  while (!phrase.done()) {
    const std::int64_t number = phrase.expect_number();
    if (number < 1 || number > std::ssize(exercise.stages))
      throw Mistake(list->number, "there is no stage " + std::to_string(number) + ".");
    numbers.insert(number);
  }
  return numbers;
}

KeptAnswer parse_kept_answer(Part part, bool is_right, const Exercise& exercise,
                             const fs::path& sources) {
  const Settings settings(part.body, {"from", "fails", "passes"});
  const bool from_starter =
      choose(settings.find("from").value_or(Line{"solution"}), {"solution", "starter"}) == 1;
  std::string source = without_indents(from_starter ? exercise.starter(sources)
                                                    : read_text(exercise.solution(sources)));
  const std::vector<Substitution> changes = substitutions_in(part.body);
  if (changes.empty())
    throw Mistake(part.head.number, R"(give its changes, as "-" and "+" lines.)");
  for (const auto& [from, to, line] : changes) {
    const std::size_t at = source.find(from);
    if (at == std::string::npos) throw Mistake(line, "this text is not in the program.");
    if (at != source.rfind(from))
      throw Mistake(line, "this text is in the program more than once. Quote more of it.");
    source.replace(at, from.size(), to);
  }
  return {is_right,
          std::string(trimmed(part.head.text)),
          source,
          std::string(settings.find("fails").value_or(Line{}).text),
          exercise.cover.folder / kept_answers_name,
          part.head.number,
          stage_numbers(settings.find("passes"), exercise)};
}

}  // namespace

std::vector<KeptAnswer> kept_answers(const Exercise& exercise, const fs::path& sources) {
  std::vector<KeptAnswer> answers;
  if (const fs::path file = exercise.cover.folder / kept_answers_name; fs::exists(file)) {
    read_markdown(file, [&](Lines lines) {
      const Parts sections =
          cut(lines, [](std::string_view text) { return text.starts_with("## "); });
      for (const Part& section : sections.parts) {
        const std::optional<Part> right = titled(section, "right");
        const std::optional<Part> part = right ? right : titled(section, "wrong");
        if (!part)
          throw Mistake(section.head.number,
                        R"(a section is "## Right: title" or "## Wrong: title".)");
        answers.push_back(parse_kept_answer(*part, right.has_value(), exercise, sources));
      }
    });
  }
  for (const bool is_right : {true, false}) {
    std::error_code missing;
    const fs::directory_iterator listing(exercise.cover.folder / (is_right ? "right" : "wrong"),
                                         missing);
    for (const fs::path& file : std::set<fs::path>(listing, {})) {
      const std::string name = file.filename();
      if (!name.starts_with('.') && !name.ends_with('~'))
        answers.push_back({is_right, name, read_text(file), "", file});
    }
  }
  return answers;
}

}  // namespace loopscope
