// One check of an exercise: something that a right answer's run shows.
#pragma once

#include "course/queries/fact.h"
#include "course/text/parts.h"
#include "course/text/prose.h"

namespace loopscope {

struct Expectation {
  enum class Kind : std::uint8_t {
    at,      // the cue has a step, at which the fact has its value
    each,    // the fact has its value at every such step
    never,   // the cue has no step
    client,  // a client receives exactly this
  };
  Kind kind = Kind::at;
  Prose title;   // what is expected
  Prose advice;  // shown when it fails

  Cue cue;
  std::optional<Cue> after;   // only what follows this step counts
  std::optional<Cue> before;  // and only what precedes this one
  std::optional<Micros> by;   // and only what has happened by this time

  struct Value {
    Claim claim;
    std::string text;  // as written
  };
  std::optional<Fact> fact;
  std::vector<Value> values;  // several: one for each step in turn, of which there are no more

  std::string client;
  std::string bytes;

  std::filesystem::path file;
  int line = 0;
};

// The part's head is the title. Throws Mistake.
Expectation parse_expectation(Part part);

}  // namespace loopscope
