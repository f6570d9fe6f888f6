// Under the virtual clock one thread runs at a time: until it blocks, and then the next in order of
// creation. Only the thread whose turn it is touches what is here.
#pragma once

#include "probe/channel.h"

namespace loopscope::probe {

struct Strand {
  Wakeup bell;
  std::atomic<bool> has_turn{false};
  Strand* next = nullptr;
  Time deadline = never;            // of the wait it is in
  bool patient = false;             // as in its Wait
  const void* condition = nullptr;  // the one it waits on, until that is signalled
  std::uint64_t place_in_queue = 0;
};

// How many threads are alive, under either clock.
extern constinit std::atomic<int> thread_count;

void adopt_main_thread();
void forget_other_threads();

// Null under the real clock. The creator adds a thread's strand, and the thread then begins with
// it.
Strand* add_strand();
void remove_strand(Strand* strand);
void begin_thread(Strand* strand);

// Whether the calling thread takes turns.
bool taking_turns();

// Tells the runner which thread to watch.
void show_turn();
// The thread whose turn it is spins, or sleeps where the runner cannot see it. It may be waiting
// for one of the others, or for a timer, so all are let go and the clock flows.
void abandon_turns();
// Waits for the threads that are still starting, and the one that is ending, to be through.
void await_comings_and_goings();

// Something has changed that a blocked thread may be waiting for.
void note_progress();

// For a thread that cannot go on. Returns false when its turn comes again, or true at once if every
// thread is blocked and it is the first, which then deals with time.
bool pass_turn_unless_all_blocked(Time deadline, bool patient);
// For a thread that could go on.
void offer_turn();

Time earliest_deadline();
bool any_wait_is_patient();

void join_queue(const void* condition);
void leave_queue();
bool is_queued();
// Wakes the thread that has waited longest. Returns whether there was one.
bool wake_one(const void* condition);

}  // namespace loopscope::probe
