// The program's clock. The real one flows unless the program is held; the virtual one moves only
// when it is told to.
#pragma once

#include <sys/time.h>

#include "probe/channel.h"

namespace loopscope::probe {

void set_clocks_going();

Time now();
// As `now`, to within about a microsecond, for less than half the cost.
Time step_time();

// Lets the runner read the clock, for the time at which the program ends.
void publish_clock();

// These two leave the virtual clock alone.
void stop_clock();
void start_clock();

extern constinit std::atomic<bool> virtual_time;
inline bool time_is_virtual() {
  return virtual_time.load(std::memory_order_relaxed);
}
// Whether the program's clocks differ from the system's, or may come to.
bool clocks_are_ours();

void jump_to(Time time);
// From here on the clock flows.
void leave_virtual_time();

// A program that never waits must still see virtual time pass, or its busy loops would never end.
// Each kind of effort is free for a good while after a wait, so that equal deadlines stay equal.
enum class Effort : std::uint8_t { clock_read, empty_wait, step };
// Returns whether time passed.
bool spend(Effort effort);
// A program that keeps a client supplied is not spinning, however seldom it has to wait.
void forgive_empty_waits();

void step_wall_clock(Time by);

// What one of the system's clocks reads when ours reads 0.
Time origin_of(clockid_t clock);
// The system's own reading.
Time system_time(clockid_t clock);

// Rounds up, and gives `never` for what is too far away to count.
Time to_time(const timespec& time);
Time to_time(const timeval& time);
Time time_after(Time delay);
// What is left, from 0 up to a day.
Time time_until(Time deadline);
// Whether the kernel would take it as a length of time, or a clock's reading.
bool is_valid_time(const timespec* time);
// The time at which a clock gives this reading.
Time time_of_reading(clockid_t clock, const timespec& reading);

}  // namespace loopscope::probe
