#include "course/reference/reference_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/words.h"

namespace loopscope {
namespace {

using ProseLinkKind = ProseLink::Kind;

template <typename Items>
std::string lacks(std::string_view what, const std::string& name, const Items& items) {
  std::vector<std::string> names;
  for (const auto& item : items) names.push_back(item.name);
  return fmt::format("{} \"{}\". {}", what, name, suggestion(name, names));
}

class Problems {
 public:
  Problems(const Reference& reference, std::span<const Lesson> neighbours)
      : reference_(reference), neighbours_(neighbours) {}

  void report(const Origin& origin, std::string_view text) {
    std::string problem = located(origin.file, origin.line, text);
    if (std::ranges::count(found, problem) == 0) found.push_back(std::move(problem));
  }

  void follow(const ProseLink& link, const Origin& origin) {
    if (const auto fault = broken_link(link, reference_, neighbours_)) report(origin, *fault);
  }

  void follow(const Prose& prose, const std::filesystem::path& file) {
    for (const Block& block : prose) {
      for (const Span& span : block.spans) {
        if (span.link) follow(*span.link, {file, span.link_line});
      }
    }
  }

  void follow_terms(const std::vector<std::string>& terms, const Origin& origin) {
    for (const std::string& term : terms) follow({ProseLinkKind::glossary, term}, origin);
  }

  std::vector<std::string> found;

 private:
  const Reference& reference_;
  std::span<const Lesson> neighbours_;
};

class ReferenceChecker : public Problems {
 public:
  ReferenceChecker(const Reference& reference, const Recorder& record)
      : Problems(reference, {}), reference_(reference), record_(record) {}

  void check(const Term& term) {
    follow(term.meaning, term.origin.file);
    if (!term.lesson.empty()) follow({ProseLinkKind::lesson, term.lesson}, term.origin);
    if (const Lesson* lesson = reference_.lesson(term.lesson); lesson && !speaks_of(*lesson, term))
      report(term.origin, fmt::format("lesson {} does not speak of this term. Name one that does.",
                                      lesson->name));
    if (term.chinese.empty()) report(term.origin, "add the term's Chinese name.");
    for (const std::string& name : term.other_names) require_own(name, reference_.term(name), term);
    require_own(term.name, reference_.term(term.name), term);
  }

  void check(const IndexEntry& entry) {
    follow_terms(entry.about, entry.origin);
    for (const std::string& name : entry.other_names) {
      require_own(name, reference_.entry(name), entry);
    }
    require_own(entry.name, reference_.entry(entry.name), entry);
    for (const IndexEntry::Version& version : entry.versions) check(version, entry);
  }

  void check(const Misconception& one) {
    follow_terms(one.about, one.origin);
    for (const Prose* prose : {&one.belief, &one.truth, &one.evidence}) {
      follow(*prose, one.origin.file);
    }
    check(one.example, one.origin.file, std::nullopt);
  }

 private:
  [[nodiscard]] bool speaks_of(const Lesson& lesson, const Term& term) const {
    std::string words = lesson.title;
    for (const Page& page : lesson.pages) words += " " + page.title;
    for (const Prose* prose : prose_of(lesson)) {
      words += " " + plain_text(*prose);
      for (const Block& block : *prose) {
        for (const Span& span : block.spans) {
          if (span.link && reference_.term(span.link->target) == &term) return true;
        }
      }
    }
    words = plain_name(words);
    const auto is_said = [&](const std::string& name) {
      return words.find(plain_name(name)) != words.npos;
    };
    return is_said(term.name) || std::ranges::any_of(term.other_names, is_said);
  }

  template <typename Item>
  void require_own(const std::string& name, const Item* owner, const Item& item) {
    if (owner == &item) return;
    report(item.origin, fmt::format(R"("{}" already stands for "{}".)", name, owner->name));
  }

  void check(const IndexEntry::Version& version, const IndexEntry& entry) {
    const auto complain = [&](std::string_view text) {
      report(entry.origin,
             fmt::format("{} ({}): {}", entry.name, engine_text(version.engine), text));
    };
    if (!version.source) {
      complain(R"(the engine defines no such name. Give ours as "ours".)");
    } else if (version.description.empty()) {
      complain(R"(it has no comment. Write one, or say what it "does".)");
    }
    if (version.upstream.empty()) complain(R"(name its file "upstream".)");
    follow(version.description, entry.origin.file);
    check(version.example, entry.origin.file, version.engine);
  }

  void check(const Example& example, const std::filesystem::path& file,
             std::optional<Engine> engine) {
    const Origin origin{file, example.cue.line};
    const Lesson* run = reference_.run(example.run);
    if (!run) return report(origin, lacks("no lesson or tour is", example.run, reference_.tours));
    if (!traces_.contains(run)) traces_.emplace(run, record_(*run));
    const Trace& trace = traces_.at(run);
    if (engine.value_or(trace.engine) != trace.engine) {
      return report(origin, fmt::format("{} runs on the other engine.", run->name));
    }
    CueSearch search(example.cue, std::nullopt);
    if (search.find(trace)) return;
    report(origin, fmt::format("{} has no step for \"{}\": {}", run->name, example.cue.text,
                               search.shortfall(trace)));
  }

  const Reference& reference_;
  const Recorder& record_;
  std::map<const Lesson*, Trace> traces_;
};

}  // namespace

std::optional<std::string> broken_link(const ProseLink& link, const Reference& reference,
                                       std::span<const Lesson> neighbours) {
  const std::string& target = link.target;
  if (link.kind == ProseLinkKind::glossary && !reference.term(target)) {
    return lacks("the glossary has no term", target, reference.glossary);
  }
  if (link.kind == ProseLinkKind::index && !reference.entry(target)) {
    return lacks("the index has no entry", target, reference.index);
  }
  if (link.kind == ProseLinkKind::lesson && !reference.lesson(target, neighbours)) {
    return lacks("there is no lesson", target, neighbours.empty() ? reference.lessons : neighbours);
  }
  if (link.kind == ProseLinkKind::misconception && !reference.misconception(target)) {
    return fmt::format("there is no misconception \"{}\". They are numbered from 1 to {}.", target,
                       reference.misconceptions.size());
  }
  return std::nullopt;
}

std::vector<std::string> check_links(const Lesson& lesson, const Reference& reference,
                                     std::span<const Lesson> neighbours) {
  Problems problems(reference, neighbours);
  for (const Prose* prose : prose_of(lesson)) problems.follow(*prose, lesson.file());
  for (const int number : lesson.misconceptions) {
    problems.follow({ProseLinkKind::misconception, std::to_string(number)}, {lesson.file(), 1});
  }
  return problems.found;
}

std::vector<std::string> check_reference(const Reference& reference, const Recorder& record) {
  ReferenceChecker checker(reference, record);
  for (const Term& term : reference.glossary) checker.check(term);
  for (const IndexEntry& entry : reference.index) checker.check(entry);
  for (const Misconception& one : reference.misconceptions) checker.check(one);
  return checker.found;
}

}  // namespace loopscope
