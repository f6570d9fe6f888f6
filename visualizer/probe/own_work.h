// A loop that never sleeps may be spinning, or may be sharing its thread with a long job. The steps
// are the same, so now and then the time in the program's own code is measured.
#pragma once

namespace loopscope::probe {

// A turn is a callback, a call of the loop, or a read or write that moves nothing.
void begin_turn();
// The thread has slept, or moved bytes.
void forget_turns();

// Control passes from the engine to the program, and back.
void begin_own_work();
void end_own_work();

}  // namespace loopscope::probe
