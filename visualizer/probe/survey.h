// Keeps the trace's account of the program's descriptors true. Before a step at which anything may
// have changed, the kernel is asked about them, and what differs goes out with that step. A program
// that runs freely on the real clock is surveyed only while that is cheap. Once it is busy, only
// what a call touches is measured, and only so often. Everything here keeps errno.
#pragma once

#include "probe/gauges.h"
#include "probe/recorder.h"

namespace loopscope::probe {

// Call it before each step.
void survey_if_due();
// The next step needs a survey, though it is the engine's.
inline void distrust_survey() {
  self.surveyed = false;
}
bool is_busy_server();

// Call it from the engine, with an address in its code.
void note_engine(const void* code);
bool is_engines_call(const void* caller);
// The stack of a call, unless that would cost a busy program too much.
FrameId frame_of_io_call(const void* caller);

// When a new descriptor is first mentioned in the trace.
enum class Listing : std::uint8_t { at_once, when_used };

// These return the descriptor, which may be -1.
int note_opened(int descriptor, const void* caller, Listing listing);
int note_accepted(int descriptor, const void* caller);
void note_pair(int one, int other, const void* caller);
void note_connected(int socket);
void note_listening(int socket, bool takes_clients);
// Call it just before the descriptor is closed. Returns whether it is open, or ever was.
bool note_closed(int descriptor);

// The coming step is about this descriptor. False if it is one of loopscope's output pipes.
bool touch(int descriptor);
// Those that are watched are the last to be left out of a survey.
void note_watched(int descriptor, bool is_watched);
// Its flags or its options have been set.
void note_adjusted(int descriptor);

// For a child that takes its parent's place: the parent's descriptors go, and later its own come.
void forget_parents_descriptors();
void list_descriptors_again();

void observe(Observed kind, int descriptor, std::uint32_t bits = 0, Counts counts = {0, 0},
             FrameId frame = 0);

}  // namespace loopscope::probe
