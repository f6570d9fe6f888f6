// Which process is recorded. When the recorded one exits and leaves a child that goes on, as a
// daemon's parent does, that child takes its place. It can do so only if the engine took no step in
// the parent after the fork, since the trace must describe the child's copy of every base.
#pragma once

#include "probe/channel.h"

namespace loopscope::probe {

// The memory that the runner reads. Unlike `channel`, it is the same in every forked child.
extern constinit Channel* runners_channel;

// Whether the caller is the recorded process, and not even a child that shares its memory.
bool is_followed();

// The two sides of a fork. The child lets its parent run first, to see whether that exits. If not,
// the child keeps its first steps in its own memory, in case the parent exits later.
void before_fork();
void after_fork_in_child();

// In a child: takes the recorded process's place if that is free by now. Returns whether it did.
bool try_to_succeed();
// The same, after waiting for as long as the parent is busy with what may be its exit.
bool try_to_succeed_patiently();

}  // namespace loopscope::probe
