// The index, the glossary and the misconceptions. docs/reference.md describes their files.
#pragma once

#include "course/format/lesson.h"
#include "course/reference/engine_sources.h"

namespace loopscope {

// Where something is written, for `check` to say.
struct Origin {
  std::filesystem::path file;
  int line = 0;
};

// A step that shows something.
struct Example {
  std::string run;  // the name of a bundled lesson or of a tour
  Cue cue;
  std::vector<Panel> panels;  // none: those that the step is about
};

struct Term {
  std::string name;
  std::vector<std::string> other_names;
  std::vector<std::string> chinese;  // the usual one first
  Prose meaning;
  std::string lesson;  // that teaches it, if any
  Origin origin;
};

// A function, field or flag of libevent.
struct IndexEntry {
  struct Version {
    Engine engine = Engine::classic;
    std::string upstream;               // libevent's file
    std::optional<SourcePlace> source;  // ours; `check` proves that there is one
    Prose description;
    Example example;
  };
  std::string name;
  std::vector<std::string> other_names;
  std::string kind;                // "function", "field", "flag" and so on
  std::vector<std::string> about;  // glossary terms
  std::vector<Version> versions;   // one or both
  Origin origin;
};

struct Misconception {
  int number = 0;
  std::string title;
  bool half_true = false;
  Prose belief;
  Prose truth;
  Prose evidence;  // what to look at in the example
  Example example;
  std::vector<std::string> about;
  Origin origin;

  // The title states the belief, so it is never shown without this verdict.
  [[nodiscard]] std::string labelled_title() const {
    return (half_true ? "Half false: " : "False: ") + title;
  }
};

// Each look-up gives null if there is no such thing.
struct Reference {
  std::vector<Term> glossary;     // in alphabetical order
  std::vector<IndexEntry> index;  // the same
  std::vector<Misconception> misconceptions;
  std::vector<Lesson> lessons;  // the bundled ones
  std::vector<Lesson> tours;    // programs that reach what no lesson does
  EngineSources sources;

  // Letter case, hyphens and a plural's ending do not matter.
  [[nodiscard]] const Term* term(std::string_view name) const;
  [[nodiscard]] const IndexEntry* entry(std::string_view name) const;
  [[nodiscard]] const Misconception* misconception(std::string_view number) const;
  [[nodiscard]] const Lesson* run(const std::string& name) const;
  // Among `neighbours` first, and then the bundled ones.
  [[nodiscard]] const Lesson* lesson(const std::string& name,
                                     std::span<const Lesson> neighbours = {}) const;
  // The bundled lessons that link to it.
  [[nodiscard]] std::vector<const Lesson*> lessons_about(const IndexEntry& subject) const;
  // The same link, by the thing's own name.
  [[nodiscard]] ProseLink proper(ProseLink link) const;
};

// `folder` holds "lessons" and "reactor". Throws Error, which names a file and line.
Reference load_reference(const std::filesystem::path& folder);

// A name in lower case, with spaces for hyphens and underscores.
std::string plain_name(std::string_view name);

}  // namespace loopscope
