// Something that can be read off a run, and so can settle a prediction.
#pragma once

#include <functional>

#include "course/queries/claim.h"
#include "course/queries/cue.h"
#include "model/meanings/meaning.h"

namespace loopscope {

// The part of a run that a prediction is about.
struct Evidence {
  Moment now;                     // the step that settles it
  std::span<const Record> since;  // the steps after the question, up to and including that one
};

struct Fact {
  Unit unit = Unit::text;
  std::function<Reading(const Evidence&)> read;
  std::string own_moment;  // a cue, for a fact such as "next callback" that says when it is settled
  std::string event;       // the name it mentions, if any
  std::string text;        // as written
  int line = 0;
};

Fact parse_fact(Line line);

}  // namespace loopscope
