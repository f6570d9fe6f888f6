// Proves that links lead somewhere, and that the reference is true of the engines.
#pragma once

#include "course/check/check.h"
#include "course/reference/reference.h"

namespace loopscope {

// Why a link leads nowhere, if it does. `neighbours` are the lessons beside the one that has it.
std::optional<std::string> broken_link(const ProseLink& link, const Reference& reference,
                                       std::span<const Lesson> neighbours = {});

// Each problem names its file and line.
std::vector<std::string> check_links(const Lesson& lesson, const Reference& reference,
                                     std::span<const Lesson> neighbours);
std::vector<std::string> check_reference(const Reference& reference, const Recorder& record);

}  // namespace loopscope
