// The one way by which the program's reads, writes and accepts reach the kernel. The probe waits in
// the kernel's place only once the kernel has said that the call would block. In any doubt the call
// is made as it stands, and if it then sleeps, sleepers.cpp learns of it.
#pragma once

#include <sys/socket.h>

#include "probe/descriptors.h"
#include "probe/system.h"
#include "trace/io_call.h"

namespace loopscope::probe {

// How a call gives its bytes.
enum class Form : std::uint8_t {
  file,     // as read and writev do
  socket,   // as recv and sendmsg do, with flags
  stream,   // through stdio, whose buffer is empty
  unknown,  // in a way that the probe cannot try without blocking
};

struct Transfer {
  IoFunction function;
  Operation operation;
  int descriptor;
  const void* caller;
  Form form = Form::unknown;
  msghdr* message = nullptr;  // for a file or a socket. It may be a bad pointer, or hold some
  int flags = 0;
};

// `call` makes the program's call unchanged. Returns what the program is to get, and sets errno.
ssize_t carry_out(const Transfer& transfer, FunctionRef<ssize_t> call);

}  // namespace loopscope::probe
