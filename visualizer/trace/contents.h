// A run of a program: all that the visualizer knows. A live trace only ever grows.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "reactor/trace/step.h"
#include "trace/action.h"
#include "trace/ids.h"

namespace loopscope {

// One step. reactor/trace/steps says what `value` and `index` hold for each kind. A saved trace
// holds these very bytes, so the layout must not change.
struct Record {
  std::int64_t time_us : 48;  // on the program's clock, since it started
  Step kind : 16;
  std::int64_t value;
  std::int32_t index;
  EventId event;
  PlaceId place;
  BaseId base;
  ThreadId thread;

  [[nodiscard]] Micros time() const { return Micros{time_us}; }
  // One store for both fields. GCC would read the word back between them, which stalls.
  void set_head(Micros time, Step step) {
    const std::uint64_t word = (static_cast<std::uint64_t>(time.count()) & UINT64_MAX >> 16) |
                               static_cast<std::uint64_t>(step) << 48;
    std::memcpy(this, &word, sizeof word);
  }
  bool operator==(const Record&) const = default;
};
static_assert(sizeof(Record) == 32);
inline constexpr Micros latest_time{(std::int64_t{1} << 47) - 1};

// A line in a function, and through `caller` the call stack above it. A record's place is the
// innermost frame, at the step's own line. A frame of the program has the line of the call it is
// making; an outer frame of the engine has its own first line.
struct Place {
  PlaceId caller = PlaceId::none;
  std::string function;
  FileId file = FileId::none;
  int line = 0;  // 0 when unknown
  bool in_program = false;
};

// The text that was compiled. The engine's files are named like "reactor/classic/loop.cpp".
struct SourceFile {
  std::string name;
  std::string text;
  bool in_program = false;
};

struct EventInfo {
  std::string name;  // unique in the trace
  std::string callback;
  // The first line of the callback, where it is the program's and its source is known.
  FileId callback_file = FileId::none;
  int callback_line = 0;
};

struct Ending {
  enum class Kind : std::uint8_t {
    exited,      // `code` is the exit status
    signalled,   // `code` is the signal
    step_limit,  // it reached --max-steps, and was ended
    stopped,     // loopscope ended it: the user asked, or it could never go on
    not_built,   // `detail` is the compiler's output; there are no steps
    cut_short,   // the file ends before the run did
  };
  Kind kind = Kind::exited;
  int code = 0;
  std::string detail;
};

struct Bookmark {
  StepIndex step = 0;
  std::string note;

  bool operator==(const Bookmark&) const = default;
};

struct Trace {
  std::string program;  // a short name to show
  Engine engine = Engine::classic;
  Clock clock = Clock::real;

  std::vector<Record> records;
  std::vector<EventInfo> events{1};
  std::vector<Place> places{1};
  std::vector<SourceFile> files{1};
  std::vector<std::string> texts;
  std::vector<TimedAction> actions;  // those that happened
  std::optional<Ending> ending;      // none while the program runs

  // Of a trace that was saved from the window.
  std::vector<Bookmark> bookmarks;  // in order of steps
  StepIndex opening_step = 0;

  [[nodiscard]] const EventInfo& event(EventId id) const { return events[index_of(id)]; }
  [[nodiscard]] const Place& place(PlaceId id) const { return places[index_of(id)]; }
  [[nodiscard]] const SourceFile& file(FileId id) const { return files[index_of(id)]; }
};

}  // namespace loopscope
