// The vocabulary of a trace. A step is one change or one decision.
// Saved traces refer to steps by name, so the order is free, but a
// name and the meaning of its numbers are for ever.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "../common/method.h"

namespace loopscope {

enum class Step : std::uint16_t {
#define STEP(name) name,
#include "steps/all.def"
#undef STEP
};

inline constexpr auto step_names = std::to_array<const char*>({
#define STEP(name) #name,
#include "steps/all.def"
#undef STEP
});

constexpr std::string_view name_of(Step step) {
  return step_names[static_cast<std::size_t>(step)];
}

// Why a function of the engine runs. It explains the steps that are
// taken inside it, such as why an event leaves the heap.
enum class Cause : std::uint8_t {
  none,        // look at the function that called this one
  loop,        // the loop is running
  activation,  // event_active was called
  deletion,    // event_del was called
  adding,      // event_add was called
  expiry,      // a deadline has come
  readiness,   // a descriptor is ready
  signal,      // a signal has arrived
  dispatch,    // the event's callback is next
  freeing,     // the base is being freed
  reinit,      // the process has forked
  own,         // its own steps give the reason
};

// What became of an event's memory.
enum class Loss : std::uint8_t { function_returned, overwritten };

// How a callback was left without returning.
enum class Departure : std::uint8_t {
  exception,
  jump,
  thread_exit
};

// What a slow callback did with its time.
enum class Slowness : std::uint8_t { computing, blocked };

// What an event or a buffer is to the object that owns it.
enum class PartRole : std::uint8_t {
  ev_read,
  ev_write,
  input,
  output,
  deferred,
  listener
};

// How bytes came into a buffer, or left it.
enum class ByteFlow : std::uint8_t {
  copied,
  prepended,
  committed,  // they were written straight into its room
  referenced,
  loaded,  // from a file
  read,
  moved,  // from or to another buffer
  drained,
};

// What a bufferevent or a listener tells the program: one bit for
// each of their callbacks.
enum class Notice : std::uint8_t { read = 1, write = 2, event = 4 };

// Why one end of a pair does not send to the other.
enum class Hindrance : std::uint8_t {
  none,
  no_output,
  writing_disabled,
  no_partner,
  reading_disabled,
  reading_suspended,
};

}  // namespace loopscope
