// A run of a program: all that the visualizer knows. A live trace only ever grows.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "reactor/trace/step.h"
#include "trace/action.h"
#include "trace/ending.h"
#include "trace/ids.h"
#include "trace/observation.h"

namespace loopscope {

// One step. reactor/trace/steps says what `value` and `index` hold for each kind. A saved trace
// holds these very bytes, so the layout must not change.
struct Record {
  std::int64_t time_us : 48;  // on the program's clock, since it started
  Step kind : 16;
  std::int64_t value;
  std::int32_t index;
  Thing subject;
  PlaceId place;
  BaseId base;
  ThreadId thread;

  [[nodiscard]] Micros time() const { return Micros{time_us}; }
  [[nodiscard]] EventId event() const { return subject.event(); }
  bool operator==(const Record&) const = default;
};
static_assert(sizeof(Record) == 32);
inline constexpr Micros latest_time{(std::int64_t{1} << 47) - 1};

// Whether a step enters a callback, the program's or the library's; and whether it leaves one.
constexpr bool enters_callback(Step kind) {
  return kind == Step::callback || kind == Step::library_callback;
}
constexpr bool leaves_callback(Step kind) {
  return kind == Step::callback_returned || kind == Step::callback_abandoned ||
         kind == Step::library_callback_returned;
}

struct LineRange {
  int first = 0;  // counting from 1
  int last = 0;

  [[nodiscard]] bool contains(int line) const { return line >= first && line <= last; }
  auto operator<=>(const LineRange&) const = default;
};

// A line in a function, and through `caller` the call stack above it. A record's place is the
// innermost frame, at the step's own line. A frame of the program has the line of the call it is
// making; an outer frame of the engine has its own first line.
struct Place {
  PlaceId caller = PlaceId::none;
  std::string function;
  FileId file = FileId::none;
  int line = 0;  // 0 when unknown
  bool in_program = false;
  LineRange statement;        // in the engine, the lines that a step is about
  Cause cause = Cause::none;  // why the engine's function runs
  bool after_gap = false;     // frames between this one and its caller may be missing

  auto operator<=>(const Place&) const = default;
};

// The text that was compiled. The engine's files are named like "reactor/classic/loop.cpp".
struct SourceFile {
  std::string name;
  std::string text;
  bool in_program = false;
  std::string notice;  // a sentence: why the text is left out, or cannot all be shown
};

// What an event or another object is, over some of its steps.
struct Identity {
  std::string name;  // nothing else in the trace ever has it
  std::string callback;
  // The first line of the callback, where it is the program's and its source is known.
  FileId callback_file = FileId::none;
  int callback_line = 0;
  std::string kind;  // of an object that is not an event: "evbuffer"
  Thing owner;       // the object that it is a part of

  bool operator==(const Identity&) const = default;
};

// From this step on, a thing has another name, callback or owner.
struct IdentityChange {
  Thing thing;
  StepIndex step = 0;
  Identity identity;
};

// A C++ class of the program's, as the compiler described it.
struct ClassOutline {
  std::string name;  // as in a place's function
  std::vector<std::string> methods;
  // These two are without their namespaces, and may name classes that are not the program's.
  std::vector<std::string> bases;
  std::vector<std::string> holds;  // what its data members are, refer to or contain

  bool operator==(const ClassOutline&) const = default;
};

struct Bookmark {
  StepIndex step = 0;
  std::string note;

  bool operator==(const Bookmark&) const = default;
};

struct Trace {
  // Out of line, since every file that copied or freed a trace would otherwise compile them.
  Trace();
  explicit Trace(std::string program_name);
  Trace(const Trace& other);
  Trace(Trace&& other) noexcept;
  Trace& operator=(const Trace& other);
  Trace& operator=(Trace&& other) noexcept;
  ~Trace();

  std::string program;  // a short name to show
  Engine engine = Engine::classic;
  Clock clock = Clock::real;

  std::vector<Record> records;
  std::vector<Observation> observations;  // in order of steps
  std::vector<Identity> events{1};        // as each began; see `identity`
  std::vector<Identity> objects{1};       // the same
  std::vector<Place> places{1};
  std::vector<SourceFile> files{1};
  std::vector<ClassOutline> classes;
  std::vector<std::string> texts;
  std::vector<std::string> errors;   // what each errno was called, where the program ran
  std::vector<TimedAction> actions;  // those that happened
  std::optional<Ending> ending;      // none while the program runs
  std::set<Gap> gaps;

  // Of a trace that was saved from the window.
  std::vector<Bookmark> bookmarks;  // in order of steps
  StepIndex opening_step = 0;

  // What a thing is just after this step.
  [[nodiscard]] const Identity& identity(Thing thing, StepIndex step) const;
  [[nodiscard]] const Identity& first_identity(Thing thing) const {
    return thing.object() != ObjectId::none ? objects[index_of(thing.object())]
                                            : events[index_of(thing.event())];
  }
  [[nodiscard]] Identity& first_identity(Thing thing) {
    return const_cast<Identity&>(std::as_const(*this).first_identity(thing));
  }
  // What the subject of one of `records` is. A callback returns under the name it was called by.
  [[nodiscard]] const Identity& subject(const Record& record) const;
  [[nodiscard]] StepIndex step_of(const Record& record) const;

  // In order of steps.
  [[nodiscard]] const std::vector<IdentityChange>& identity_changes() const { return changes_; }
  void add(IdentityChange change);

  [[nodiscard]] std::string error_text(std::int64_t number) const;
  [[nodiscard]] const Place& place(PlaceId id) const { return places[index_of(id)]; }
  [[nodiscard]] const SourceFile& file(FileId id) const { return files[index_of(id)]; }

 private:
  std::vector<IdentityChange> changes_;
  std::map<Thing, std::vector<std::uint32_t>> changes_of_;  // positions in `changes_`
};

}  // namespace loopscope
