// What was found out about the kernel and the clients. An observation is no step: it belongs to the
// step that it was made for, so that measuring never changes a step's number.
#pragma once

#include <cstdint>

namespace loopscope {

// Descriptors from here on are not described.
inline constexpr int descriptor_limit = 1 << 16;

// Saved traces hold the numbers of everything in this file.
enum class DescriptorKind : std::uint8_t {
  unknown,
  listener,
  tcp,
  udp,
  unix_socket,
  other_socket,
  pipe_reader,
  pipe_writer,
  terminal,
  file,
  device,
  eventfd,
  timerfd,
  signalfd,
  epoll,
};

// What the kernel says of a descriptor.
namespace kernel_bit {
inline constexpr std::uint32_t readable = 0x01;     // a read or an accept would not block
inline constexpr std::uint32_t writable = 0x02;     // POLLOUT
inline constexpr std::uint32_t hung_up = 0x04;      // the far end will send no more
inline constexpr std::uint32_t error = 0x08;        // POLLERR
inline constexpr std::uint32_t end_of_file = 0x10;  // a read would give 0
inline constexpr std::uint32_t nonblocking = 0x20;  // O_NONBLOCK
inline constexpr std::uint32_t lasting = 0x40;      // it holds until another observation differs
}  // namespace kernel_bit

// A count of -1 is not known.
enum class Observed : std::uint8_t {
  opened,      // bits: its DescriptorKind; first: the place that opened it; second: 1 if the engine
  listens,     // bits: 1 if loopscope's clients connect to it
  paired,      // first: the descriptor at its other end
  accepted,    // first: the client at its other end; bits: 1 if that has not connected again since
  closed,      //
  levels,      // bits: as above; first: unread bytes, or waiting connections; second: unsent bytes
  capacities,  // first, second: the limits of those two
  totals,      // first, second: all the bytes that TCP has received, and has been given to send
  lapsed,      // it is no longer measured; nor is any, if the descriptor is -1
  unmeasured,  // nothing could be measured for this step
  call,        // first: a packed IoCall that the step itself does not hold
  watched,     // by the program's own wait; bits: the conditions; first: the Method
  reported,    // by that wait; bits: the conditions
  client,      // the step is about this client. first: its number, from 1; second: its name, a text
  blocks_in,   // the call that the step blocks in. bits: its IoFunction
  awaits,      // first: a blocked thread; second: the thread that it waits for, or -1
  working,     // between its turns of a loop that never sleeps, the thread's own code takes time
  raised,      // the program sends itself a signal. bits: the signal; first: the place of the call
};

constexpr bool holds_place(Observed kind) {
  return kind == Observed::opened || kind == Observed::raised;
}

struct Observation {
  Observed kind = Observed::unmeasured;
  std::int32_t descriptor = -1;
  std::uint32_t bits = 0;
  std::int64_t first = 0;
  std::int64_t second = 0;
  std::uint32_t step = 0;

  bool operator==(const Observation&) const = default;
};

}  // namespace loopscope
