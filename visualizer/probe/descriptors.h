// Questions about a descriptor, put to the kernel. None has an effect, and all keep errno.
#pragma once

#include <poll.h>

#include "probe/recorder.h"
#include "trace/io_call.h"

namespace loopscope::probe {

enum class Operation : std::uint8_t { read, write, accept };

constexpr short condition_of(Operation operation) {
  return operation == Operation::write ? POLLOUT : POLLIN;
}

// As poll's revents. It is no cancellation point.
short conditions_of(int descriptor, short wanted);
// That it is not ready does not mean that a call would block: the call may fail instead.
bool is_ready(int descriptor, Operation operation);

// Whether it is open for the operation, and without O_NONBLOCK.
bool may_block(int descriptor, Operation operation);
// Call it when the descriptor's flags may have changed.
void forget_flags(int descriptor);

// -1 if it is no socket.
int socket_option(int descriptor, int name);
// SO_RCVTIMEO or SO_SNDTIMEO, or -1 for none.
Time time_limit_of(int descriptor, Operation operation);
bool is_terminal_with_time_limit(int descriptor);
// -1 if the kernel keeps no such count.
int unread_bytes(int descriptor);

// A call that has to wait is two steps: it blocks, and it resumes.
class BlockingSteps {
 public:
  BlockingSteps(Operation operation, IoFunction function, int descriptor, const void* caller,
                std::size_t unwritten);
  // A failure is minus errno.
  void resume(long result) const;

 private:
  Operation operation_;
  int descriptor_;
  FrameId frame_;
};

}  // namespace loopscope::probe
