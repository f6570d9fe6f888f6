// Threads and clients, as they are named and coloured everywhere.
#pragma once

#include <string>
#include <vector>

#include "ui/scene/scene.h"

namespace loopscope {

std::string thread_name(ThreadId thread);  // "main thread", "thread 1"
// What a thread does in a stretch. Each wording is shorter than the one before.
std::vector<std::string> stretch_wordings(const Replay& run, const ThreadStretch& stretch);
std::string hand_over_text(const Trace& trace, const HandOver& hand_over);  // "wake-up", "fd 15"

// Whether the program waits by itself, or only uses evbuffers, and has made no base or event.
bool does_without_base(const History& run);

// Clients are numbered as in LaneHistory.
Colour client_colour(const Theme& theme, std::size_t number);
Colour client_colour(const Scene& scene, const std::string& name);

}  // namespace loopscope
