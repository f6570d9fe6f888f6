// Asks the kernel what a descriptor is and what it holds. Nothing here has an effect that the
// program could see, but for errno.
#pragma once

#include <poll.h>

#include <cstdint>
#include <optional>

#include "trace/observation.h"

namespace loopscope::probe {

struct Description {
  DescriptorKind kind = DescriptorKind::unknown;
  bool is_stream = false;
  std::uint64_t inode = 0;
};

// Nothing if it is not open.
std::optional<std::uint64_t> inode_of(int descriptor);
std::optional<Description> describe(int descriptor);

// A TCP socket's own port, and the one at its far end. 0 unless that address is on loopback.
std::uint16_t local_port(int socket);
std::uint16_t far_port(int socket);

// The numbers of an observation.
struct Counts {
  std::int64_t first = -1;
  std::int64_t second = -1;

  bool operator==(const Counts&) const = default;
};

// `peer` is the other end of a Unix socket, or -1.
Counts queued_bytes(int descriptor, const Description& what, int peer);
Counts capacities_of(int descriptor, const Description& what);
Counts totals_of(int descriptor, const Description& what);
bool is_nonblocking(int descriptor);

inline constexpr short all_conditions = POLLIN | POLLOUT | POLLRDHUP;

// Polling a TCP socket that has no room asks the kernel to say when there is, which would give an
// edge-triggered watcher an edge that it is not owed. For such a socket, this gives poll's answer.
std::optional<short> conditions_if_full(int descriptor, const Description& what, Counts queued);

// The kernel_bit values for poll's answer.
std::uint32_t kernel_bits(short conditions, const Description& what, Counts queued);

}  // namespace loopscope::probe
