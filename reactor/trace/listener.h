// The other end of the trace points. loopscope preloads a library
// that offers a Listener; a test may install its own. Every
// function here may be called from a signal handler and from any
// thread, and must leave errno as it was.
#pragma once

#include <cstddef>
#include <cstdint>

#include "step.h"

namespace loopscope {

// A place in the source. Default arguments are evaluated at the
// call, so Site::here() as a default argument is the caller's line.
struct Site {
  const char* file;
  const char* function;
  int line;
  std::uint8_t more_lines = 0;  // if the statement is longer
  Cause cause = Cause::none;    // of a function that is entered

  static constexpr Site here(
      const char* in_file = __builtin_FILE(),
      const char* in_function = __builtin_FUNCTION(),
      int at_line = __builtin_LINE()) {
    return {in_file, in_function, at_line};
  }

  // Returns the lines `first` to `last`, counted from this one.
  [[nodiscard]] constexpr Site lines(int first, int last) const {
    return {file, function, line + first,
            static_cast<std::uint8_t>(last - first), cause};
  }
};

// Any function, known only by its address.
using AnyFunction = void (*)();

// One step. The addresses only tell things apart and are never
// followed: the memory may be gone.
struct Report {
  Step step;
  std::int32_t index;
  std::int64_t value;  // of a callback step: the function's address
  const void* event;   // or another object, or null
  const void* base;    // any address inside the base, or null
  Site site;
};

struct Listener {
  void (*report)(const Report& report);

  // A function of the engine begins; `caller` is its return
  // address. The result is handed to `leave` when that function
  // ends.
  std::uint32_t (*enter)(const Site& site, const void* caller);
  void (*leave)(std::uint32_t mark);

  // The next event_set step at this address sets up an event that
  // should be called after this function.
  void (*introduce)(const void* event, AnyFunction callback);

  // Names the event at this address, or the next one set up there.
  void (*name)(const void* event, const char* name);

  // As `introduce`, and overrules it: for an event whose own
  // callback is only the library's wrapper around the program's.
  // An object, or a part of one, takes the function at once.
  void (*alias)(const void* event, AnyFunction callback);

  // An object that is neither an event nor a base begins at this
  // address. Steps may be about it until one says that it is freed.
  void (*begin_object)(const void* object, const char* kind);

  // The event or object at `part` now belongs to the one at
  // `owner`, or to nothing if that is null.
  void (*set_owner)(const void* part, const void* owner);

  // Asked before each of the engine's allocations, which fails if
  // the answer is true. May be null.
  bool (*refuses_allocation)();
};

// Where the probe finds fields in this engine's struct event.
struct EventLayout {
  std::size_t size;
  std::size_t base;
  std::size_t callback;
};

// Steps are numbered by their place in the list, so an engine and a
// listener understand each other only if they have the same list.
// This is its fingerprint (FNV-1a).
inline constexpr std::uint64_t step_vocabulary = [] {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const std::string_view name : step_names) {
    for (const char letter : name) {
      hash = (hash ^ static_cast<std::uint8_t>(letter)) *
             0x100000001b3;
    }
  }
  return hash;
}();

}  // namespace loopscope

// Defined by the preloaded library. Weak, so null without
// loopscope.
extern "C" [[gnu::weak, gnu::visibility("default")]]
const loopscope::Listener* loopscope_listener(
    std::uint64_t vocabulary, loopscope::EventLayout layout);
