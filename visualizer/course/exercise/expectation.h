// One check of an exercise, and what it expects of a right answer's run in one scenario.
#pragma once

#include "course/exercise/variables.h"
#include "course/queries/fact.h"
#include "course/text/parts.h"
#include "course/text/prose.h"

namespace loopscope {

struct Check {
  Prose title;   // what is expected
  Prose advice;  // shown when it fails
  int points = 1;
  bool forbids = false;  // a program that does nothing meets it
  bool is_private = false;
  std::size_t stage = 0;
  std::vector<std::string> scenarios;  // how the titles of its scenarios begin; none for all
  std::filesystem::path file;
  int line = 0;
};

struct Expectation {
  enum class Kind : std::uint8_t {
    at,      // the subject has a step, at which the fact has its value
    each,    // the fact has its value at every such step, or they come at the times
    never,   // the subject has no step
    client,  // a client receives exactly this
  };
  // Which steps it is about.
  enum class Subject : std::uint8_t {
    cue,
    function_runs,
    held_up,
    timer_wakes,
    unlocked_change,
    level_watch
  };
  // The kind of callback in progress.
  enum class Caller : std::uint8_t { loop, timer, signal, named };

  std::size_t check = 0;
  Kind kind = Kind::at;
  Subject subject = Subject::cue;
  Cue cue;
  std::string function;

  std::optional<Cue> after;     // only what follows this step counts
  std::optional<Cue> before;    // and only what precedes this one
  std::optional<Micros> since;  // and only what happens from this time
  std::optional<Micros> by;     // and by this one
  std::string outside;          // and without this function on the stack

  std::optional<Caller> from;
  std::optional<Caller> not_from;
  std::string caller_name;

  struct Value {
    Claim claim;
    std::string text;  // as written
  };
  std::optional<Fact> fact;
  std::vector<Value> values;  // several: one for each step in turn, of which there are no more

  struct Period {
    Micros first{};
    Micros last{};
  };
  std::optional<std::vector<Period>> times;  // one for each step, of which there are no more

  std::string client;
  std::string bytes;

  bool needs_memory_steps = false;
};

// The part's head is the title. These throw Mistake.
Check parse_check(Part part);
Expectation parse_expectation(Part part, const Variables& variables);

}  // namespace loopscope
