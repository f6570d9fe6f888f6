// Descriptors and the calls on them, in words.
#pragma once

#include <string>
#include <string_view>

#include "trace/io_call.h"
#include "trace/observation.h"

namespace loopscope {

std::string_view descriptor_kind_text(DescriptorKind kind);  // "TCP socket"
std::string_view function_text(IoFunction function);         // "recv"
std::string_view blocker_text(Blocker blocker);              // "accept", "a lock"
std::string error_name(std::int64_t number);                 // "EAGAIN", or "errno 200"

// "write(7, …, 40000) = 16384", "read(7, …, 64) = EAGAIN"
std::string io_call_text(const IoCall& call, int descriptor);

}  // namespace loopscope
