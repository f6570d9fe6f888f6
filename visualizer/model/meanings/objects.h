// What the steps that all things share mean for an evbuffer, a bufferevent or a listener.
#pragma once

#include "model/meanings/meaning.h"

namespace loopscope::buffers {

// Whether the subject is such an object, or a part of one.
bool is_about_object(const Trace& trace, const Record& record);

// For object_freed, and for a step that enters a callback.
void end_object(const Change& change);
std::string say_call(const Moment& moment);

}  // namespace loopscope::buffers
