#include "runner/compile/tool_output.h"

#include <fcntl.h>
#include <poll.h>

namespace loopscope {

std::string output_of(Command command, Listen listen) {
  Pipe pipe = pipe_from_child();
  const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null");
  command.input = nothing.get();
  command.output = pipe.theirs.get();
  command.errors = listen == Listen::to_errors_too ? command.output : nothing.get();
  const Process tool(command);
  pipe.theirs.close();
  constexpr int patience_ms = 10'000;
  std::string answer;
  for (pollfd readable{pipe.ours.get(), POLLIN}; pipe.ours; pipe.ours.read_into(answer)) {
    if (poll(&readable, 1, patience_ms) == 0) break;
  }
  return answer;
}

}  // namespace loopscope
