// Steps and states as JSON, for scripts. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <string>

#include "model/meanings/meaning.h"

namespace loopscope {

struct Finding;

// Each is one line, with no newline.
std::string step_json(StepIndex step, const Moment& moment);
std::string state_json(StepIndex step, const Moment& moment);
std::string finding_json(const Trace& trace, const Finding& finding);

}  // namespace loopscope
