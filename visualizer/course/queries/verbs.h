// The words by which a cue names kinds of step.
#pragma once

#include "course/queries/cue.h"

namespace loopscope {

// Reads a friendly verb, or the name of any kind of step, into the pattern.
bool take_verb(Phrase& phrase, Pattern& pattern);

// What to write in place of words that do not begin with a verb.
std::string verb_advice(std::string_view written);

}  // namespace loopscope
